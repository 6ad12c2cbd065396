"""With amounts, a set's support is the sum over baskets of its least scaled amount."""

from clauses import columns, comparisons, memberships
from hypothesis import strategies as st
from jobs import check_jobs, mining_job
from oracle import expressions as sql
from oracle.amounts import min_apriori
from oracle.results import MIN_APRIORI, Selection, passing
from support import table

SOURCE = "OF MIN_APRIORI(term, frequency) FROM words GROUP BY document"
TERMS = list("abcde")

word_counts = st.lists(
    st.tuples(st.integers(1, 4), st.sampled_from(TERMS), st.sampled_from([1, 2, 3, 5, 0, None])),
    min_size=12,
    max_size=24,
)
pushdown = st.sampled_from(["", "OPTIONS (pushdown = false)"])


def job(rows, selection, options):
    tables = {"words": table(rows, document=int, term=str, frequency=int)}
    return mining_job(
        tables, SOURCE, selection, passing(min_apriori(rows), sql.compare("support", ">", 0)), options
    )


@st.composite
def threshold_jobs(draw):
    rows = draw(word_counts)
    least = sql.compare(
        "support", draw(st.sampled_from([">=", ">"])), draw(st.sampled_from([0.1, 0.25, 0.5, 0.6]))
    )
    conditions = memberships(TERMS, columns("items")) | comparisons(columns("size"), min_apriori(rows))
    return job(rows, Selection(MIN_APRIORI, [least, *draw(st.lists(conditions, max_size=1))]), draw(pushdown))


@st.composite
def top_k_jobs(draw):
    having = draw(st.lists(st.just(sql.compare("size", ">=", 2)), max_size=1))
    order_by = [(sql.column("support"), "DESC")]
    selection = Selection(MIN_APRIORI, having, order_by=order_by, limit=draw(st.integers(1, 12)))
    return job(draw(word_counts), selection, draw(pushdown))


def test_thresholds_and_conditions(warehouse):
    check_jobs(threshold_jobs(), warehouse)


def test_top_k(warehouse):
    check_jobs(top_k_jobs(), warehouse)
