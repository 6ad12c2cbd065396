"""Sequential patterns. Of SPMF's algorithms, each job has those that were ever the fastest on it."""

from benchmarks.datasets import spmf
from benchmarks.questions import Sequences
from benchmarks.suites.build import job

BMS1, SIGN, FIFA, MSNBC = spmf("BMS1"), spmf("SIGN"), spmf("FIFA"), spmf("MSNBC")
CSPADE, CUSTOMERS = spmf("cspade_test"), spmf("online_retail_customers")

UNTIMED = [
    job(BMS1, Sequences(60), "rusket", patterns=3_991),
    job(SIGN, Sequences(73), "rusket", patterns=110_417),
    job(FIFA, Sequences(3068), "rusket", patterns=5_110),
    job(MSNBC, Sequences(636), "rusket", patterns=9_682),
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
