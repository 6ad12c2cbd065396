"""The kinds of pattern, by name."""

from minesql.language.item_forms import MinApriori
from minesql.language.statement import Kind, Statement
from minesql.patterns.deviations import DEVIATIONS
from minesql.patterns.funnels import under_timing, with_funnels
from minesql.patterns.itemsets import ITEMSETS
from minesql.patterns.kind import PatternKind
from minesql.patterns.min_apriori import MIN_APRIORI
from minesql.patterns.negative import NEGATIVE_PATTERNS
from minesql.patterns.rules import RULES
from minesql.patterns.sequences import SEQUENCES
from minesql.patterns.sequential_rules import SEQUENTIAL_RULES

KINDS = {
    Kind.ITEMSETS: ITEMSETS,
    Kind.RULES: RULES,
    Kind.NEGATIVE_PATTERNS: NEGATIVE_PATTERNS,
    Kind.DEVIATIONS: DEVIATIONS,
    Kind.SEQUENCES: with_funnels(SEQUENCES, Kind.SEQUENCES),
    Kind.SEQUENTIAL_RULES: with_funnels(SEQUENTIAL_RULES, Kind.SEQUENTIAL_RULES),
}
CLAUSES = {name: kind.clauses for name, kind in KINDS.items()}


def pattern_kind(kind: Kind, statement: Statement) -> PatternKind:
    has_amounts = kind == Kind.ITEMSETS and isinstance(statement.items[0], MinApriori)
    return MIN_APRIORI if has_amounts else under_timing(KINDS[kind], statement)


def pattern_columns() -> set[str]:
    """Every column and measure that some kind offers."""
    return {name for kind in KINDS.values() for name in kind.offered().columns | kind.vocabulary.functions}
