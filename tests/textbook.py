"""Worked examples with known answers, for both minesql and the oracle.

Most are from Tan, Steinbach and Kumar, "Introduction to Data Mining", chapter 7.
"""

from math import sqrt

from oracle.sequences import Timing

MEASURED_BASKETS = "xy*3 x y*2 z*4"
MEASURES_OF_X_TO_Y = {
    "support": 0.3,
    "confidence": 0.75,
    "lift": 1.5,
    "leverage": 0.1,
    "conviction": 2,
    "kulczynski": 0.675,
    "imbalance": 1 / 6,
    "jaccard": 0.5,
    "cosine": 0.670820,
    "chi2": 5 / 3,
    "p_value": 0.261905,
    "phi": 0.408248,
    "odds_ratio": 6,
    "kappa": 0.4,
    "certainty": 0.5,
    "relative_risk": 2.25,
}

_DOCUMENTS = ["22001", "00122", "23000", "00101", "11102"]
WORD_COUNTS = [
    (document, f"W{word}", int(count))
    for document, counts in enumerate(_DOCUMENTS, 1)
    for word, count in enumerate(counts, 1)
]
WORD_SUPPORTS = {("W1",): 1, ("W1", "W2"): 0.9, ("W1", "W2", "W3"): 1 / 6}

# t (2% milk) and s (skimmed) are kinds of m (milk), and w is wheat bread.
MILK_BASKETS = "tw*252 t*98 sw*756 s*334 z*11160"
MILK_EDGES = [("t", "m"), ("s", "m")]


def _sample(n, mean, deviation):
    step = deviation * sqrt((n - 1) / n)
    return [mean - step, mean + step] * (n // 2)


# With DELTA 5, z is 3.11.
AGES = [("g", age) for age in _sample(50, 23, 3.5)] + [(None, age) for age in _sample(250, 30, 6.5)]

# Sequences and patterns are written a word for each element, and a character for each item.
FIVE_SEQUENCES = ["124 23 5", "12 234", "12 234 245", "2 34 45", "13 245"]
SOME_OF_THEIR_COUNTS = {"24": 4, "3 5": 4, "1 2": 4} | dict.fromkeys(
    ["12", "23", "2 2", "1 23", "2 23", "12 23"], 3
)

_NEAR = Timing(max_gap=2, max_span=4)
# A sequence, the timing, and patterns with whether it contains them.
CONTAINMENT = {
    "subsets_of_elements": ("24 356 8", Timing(), {"2 35": True}),
    "one_element_is_no_order": ("12 34", Timing(), {"1 2": False}),
    "a_later_element": ("24 24 25", Timing(), {"2 4": True}),
    "within_the_gap": ("24 356 47 45 8", _NEAR, {"6 5": True}),
    "past_the_gap": ("1 2 3 4 5", _NEAR, {"1 4": False}),
    "a_chain_of_gaps": ("1 23 34 45", _NEAR, {"2 3 5": True}),
    "past_the_gap_and_span": ("12 3 23 34 24 45", _NEAR, {"12 5": False}),
    "not_only_the_first_match": ("p@1 p@8 q@9", Timing(max_gap=2), {"p q": True}),
    "a_missing_subsequence": ("p@0 q@3 r@6", Timing(max_gap=3), {"p q r": True, "p r": False}),
    "min_gap_is_strict": ("p@0 q@3", Timing(min_gap=3), {"p q": False}),
    "element_width": ("p@0 q@2 r@5", Timing(width=2, max_gap=4), {"pq": True, "pq r": False}),
    "tied_times": ("q@5 p@5", Timing(), {"pq": True, "p q": False, "q p": False}),
    "repeats_count_once": ("p@1 q@2 p@3 q@4", Timing(), {"p q": True, "p p": True}),
}
