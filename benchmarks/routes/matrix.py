"""Baskets as a sparse matrix, for the peers that take one."""

import numpy as np
from scipy.sparse import csr_matrix

from benchmarks.routes.coding import Lists


def incidence(baskets: Lists, n_items: int) -> csr_matrix:
    """True where a basket (row) holds an item (column); each row is sorted and free of repeats."""
    matrix = csr_matrix(
        (np.ones(len(baskets.codes), bool), baskets.codes.copy(), baskets.offsets.copy()),
        (len(baskets), n_items),
    )
    matrix.sum_duplicates()
    return matrix
