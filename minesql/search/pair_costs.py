"""Chooses how pairs are counted, by what each way costs on an engine that groups in arrays."""

import math
from dataclasses import dataclass

HASHED_PER_ROUND = 40_000_000
_ARRAY_BITS = 20  # of the cells that DuckDB groups by index; each thread must clear and merge them all
_HASHED_PAIR_COST = 5  # of a new group in a hash table, as against counting one pair in an array
_WORTH_A_HEAD = 100_000  # starts; with fewer, planning its steps takes longer than they save
_WORTH_TRANSPOSING = 5  # head roots in a typical start's basket; with fewer, listing the pairs is quicker


@dataclass(frozen=True)
class Rounds:
    """How pairs are counted: in `count` rounds, each over a share of the parents. The default hashes."""

    count: int = 1
    width: int | None = None  # of an array's row for each parent; if partners are more, they share cells


def choose_rounds(parents: int, partners: int, start_count: float, pairs: float, least_n: int) -> Rounds:
    """The cheapest way to count the baskets' `pairs`, each of a parent and one of so many `partners`."""

    def in_array(width: int) -> Rounds:
        return Rounds(max(1, math.ceil(parents / array_side(width))), width)

    def cost(rounds: Rounds) -> float:
        """Each round clears and reads an array, and picks its parents."""
        bits = (parents // rounds.count + 3).bit_length() + ((rounds.width or 0) + 2).bit_length()
        return float(pairs + rounds.count * (2 * 2**bits + 2 * start_count))

    # Under half full by chance, as the commonest partners are counted apart, a bucket seldom passes.
    least_width = max(2 * pairs / least_n / max(parents, 1), array_side(parents + 1))
    exact, sifted = in_array(partners), in_array(2 ** math.ceil(math.log2(least_width + 3)) - 3)
    costs = {
        exact: cost(exact),
        sifted: cost(sifted) + pairs / 3 + 2 * 2**_ARRAY_BITS + 8 * start_count,
        Rounds(max(1, math.ceil(pairs / HASHED_PER_ROUND))): (
            2 * pairs + _HASHED_PAIR_COST * min(pairs, parents * partners / 2)
        ),
    }
    return min(costs, key=costs.__getitem__)


def array_side(other_side: int) -> int:
    """A key takes whole bits, and needs room for NULL."""
    return int(2 ** max(_ARRAY_BITS - (other_side + 2).bit_length(), 3) - 3)


def suits_head(start_count: float, head_partners: float, *, needs_bitmaps: bool) -> bool:
    """Without a head, pairs are listed to be counted, and again if they need bitmaps."""
    least_partners = _WORTH_TRANSPOSING * (1 if needs_bitmaps else 3)
    return start_count >= _WORTH_A_HEAD and head_partners >= least_partners
