"""Reads files as people save them, without merging, retyping or dropping items and baskets."""

from minesql.files.opening import open_files, open_readers

__all__ = ["open_files", "open_readers"]
