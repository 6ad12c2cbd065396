"""Sequential patterns. Of SPMF's algorithms, each job has those that were ever the fastest on it."""

from benchmarks.datasets import Dataset, spmf
from benchmarks.questions import Sequences
from benchmarks.suites.build import job

BMS1, SIGN, FIFA, MSNBC = spmf("BMS1"), spmf("SIGN"), spmf("FIFA"), spmf("MSNBC")
CSPADE, CUSTOMERS = spmf("cspade_test"), spmf("online_retail_customers")
LEVIATHAN = Dataset("LEVIATHAN", "word_lines", file="sequences/LEVIATHAN_lines.txt.gz")
ZIPF_TEXT = Dataset("zipf-text", "zipf_text")

# The number of patterns at each threshold.
_UNTIMED = [
    (BMS1, {60: 3_991, 45: 15_279, 38: 110_557}),
    (SIGN, {146: 9_718, 73: 110_417, 44: 554_728}),
    (FIFA, {4090: 938, 3068: 5_110, 2454: 16_323}),
    (MSNBC, {1590: 1_478, 636: 9_682, 318: 45_279}),
    (LEVIATHAN, {292: 3_698, 117: 33_387, 58: 173_930}),
    (ZIPF_TEXT, {600: 659, 300: 2_421, 150: 8_956}),
]
UNTIMED = [
    job(dataset, Sequences(n), "rusket", patterns=patterns)
    for dataset, counts in _UNTIMED
    for n, patterns in counts.items()
]

SEVERAL_ITEMS = [
    job(CSPADE, Sequences(500), "spmf CM-SPADE", "spmf PrefixSpan", patterns=8_723),
    job(CUSTOMERS, Sequences(130), "spmf PrefixSpan", "spmf CM-SPAM", patterns=1_365),
]

# Seq2Pat has no elements of several items.
MAX_GAP = [
    job(BMS1, Sequences(60, max_gap=3), "seq2pat", "spmf CM-SPAM", patterns=1_220),
    job(SIGN, Sequences(73, max_gap=3), "seq2pat", "spmf CM-SPAM", patterns=228),
    job(FIFA, Sequences(1023, max_gap=2), "seq2pat", "spmf CM-SPAM", patterns=318),
    job(MSNBC, Sequences(636, max_gap=2), "seq2pat", "spmf SPAM", patterns=1_523),
    job(CSPADE, Sequences(500, max_gap=2), "spmf CM-SPAM", patterns=1_152),
    job(CUSTOMERS, Sequences(130, max_gap=2), "spmf CM-SPAM", patterns=1_142),
]
