"""From all patterns to a result's rows: HAVING, the order, LIMIT and RETURNING."""

from dataclasses import dataclass, field

from oracle.expressions import column


@dataclass(frozen=True)
class Kind:
    name: str
    default_columns: str
    item_lists: tuple = ("antecedent", "consequent")
    default_order: tuple = (column("n"), "DESC")


ITEMSETS = Kind("ITEMSETS", "items size n n_total support", ("items",))
MIN_APRIORI = Kind("ITEMSETS", "items size support", ("items",), (column("support"), "DESC"))
RULES = Kind("RULES", "antecedent consequent n n_antecedent n_consequent n_total support confidence lift")
NEGATIVE_PATTERNS = Kind(
    "NEGATIVE PATTERNS",
    "antecedent consequent n n_antecedent n_consequent n_total expected lift kulczynski",
    default_order=(column("leverage"), "ASC"),
)
DEVIATIONS = Kind(
    "DEVIATIONS",
    "antecedent n mean median stddev n_rest mean_rest stddev_rest difference z p_value q_value",
    ("antecedent",),
)
SEQUENCES = Kind("SEQUENCES", "elements size length n n_total support", ("elements",))
SEQUENTIAL_RULES = Kind("SEQUENTIAL RULES", "antecedent consequent n n_antecedent n_total support confidence")


def passing(patterns, *conditions):
    return [pattern for pattern in patterns if all(condition.value(pattern) for condition in conditions)]


@dataclass(frozen=True)
class Selection:
    """A statement's closing clauses, as SQL and as what they do."""

    kind: Kind
    having: list = field(default_factory=list)  # joined by AND
    extras: list = field(default_factory=list)  # returned after the default columns
    order_by: list = field(default_factory=list)  # (expression, "ASC" or "DESC")
    limit: int | None = None

    @property
    def sql(self):
        extras = [name if e.sql == name else f"{e} AS {name}" for name, e in self._named_extras().items()]
        clauses = {
            "HAVING": " AND ".join(condition.sql for condition in self.having),
            "RETURNING": ", ".join(["*", *extras]) if extras else "",
            "ORDER BY": ", ".join(f"{key} {direction}" for key, direction in self.order_by),
            "LIMIT": self.limit,
        }
        return " ".join(f"{word} {text}" for word, text in clauses.items() if text)

    @property
    def columns(self):
        return {name: column(name) for name in self.kind.default_columns.split()} | self._named_extras()

    def patterns(self, candidates):
        return sorted(passing(candidates, *self.having), key=self._rank)[: self.limit]

    def rows(self, candidates):
        expressions = self.columns.values()
        return [tuple(e.value(pattern) for e in expressions) for pattern in self.patterns(candidates)]

    def _named_extras(self):
        return {e.sql if e.sql.isidentifier() else f"extra_{i}": e for i, e in enumerate(self.extras)}

    def _rank(self, pattern):
        keys = []
        for key, direction in self.order_by or [self.kind.default_order]:
            value = key.value(pattern)
            keys.append((value is None, (value or 0) * (-1 if direction == "DESC" else 1)))  # NULLs last
        return keys, pattern["size"], [pattern[name] for name in self.kind.item_lists]
