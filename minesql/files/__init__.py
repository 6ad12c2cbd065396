"""Reads files as people save them, without merging, retyping or dropping items and baskets."""
