"""Every job, by suite."""

from benchmarks.job import Job
from benchmarks.suites import (
    analysis,
    cliffs,
    closed,
    compare,
    itemsets,
    journeys,
    robustness,
    sequences,
    value,
    warehouses,
)

SUITES: dict[str, list[Job]] = {
    "itemsets": itemsets.ITEMSETS,
    "rules": itemsets.RULES,
    "latency": itemsets.LATENCY,
    "pushdown": itemsets.PUSHDOWN,
    "pushdown-low": itemsets.PUSHDOWN_AT_A_QUARTER,
    "closed": closed.CLOSED_AND_MAXIMAL,
    "closed-low": closed.LOWEST,
    "sequences": sequences.UNTIMED,
    "elements": sequences.SEVERAL_ITEMS,
    "gaps": sequences.MAX_GAP,
    "journeys": journeys.JOURNEYS,
    "tables": analysis.TABLES,
    "measures": analysis.MEASURES,
    "statistics": analysis.STATISTICS,
    "workflow": analysis.WORKFLOW,
    "value": value.VALUE,
    "compare": compare.COMPARE,
    "diverse": value.DIVERSE,
    "strategies": robustness.STRATEGIES,
    "shapes": robustness.SHAPES,
    "large": robustness.LARGE,
    "scale": robustness.SCALE,
    "memory": robustness.MEMORY,
    "cliffs": cliffs.CLIFFS,
    "warehouses": warehouses.WAREHOUSES,
}
