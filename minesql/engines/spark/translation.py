"""Where sqlglot's translation to Spark would fail or mean something else."""

from __future__ import annotations

from sqlglot import exp
from sqlglot.errors import UnsupportedError

from minesql.engines.translation import HAS_ALL, Rewritten, Translator, is_call


class SparkTranslator(Translator):
    def rewrite(self, node: exp.Expr) -> Rewritten:
        if isinstance(node, exp.ArrayContainsAll) or is_call(node, *HAS_ALL):
            return str(self.macros.contains_all(*self.operands(node)))
        if isinstance(node, exp.ArrayOverlaps):
            return "arrays_overlap({}, {})".format(*self.operands(node))
        if isinstance(node, exp.Cast) and node.to.is_type(*exp.DataType.INTEGER_TYPES):  # it would truncate
            value = self.sql(node.this)
            exact = f"try_cast(CAST({value} AS STRING) AS DECIMAL(38, 12))"
            cast = "try_cast" if isinstance(node, exp.TryCast) else "CAST"
            is_float = f"typeof({value}) IN ('double', 'float')"
            rounded = f"CASE WHEN {is_float} THEN bround({exact}) ELSE round({exact}) END"
            return f"coalesce({cast}({rounded} AS {self.sql(node.to)}), {self.sql(node)})"
        if isinstance(node, exp.Sum | exp.Avg) and isinstance(node.this, exp.Order):
            return type(node)(this=node.this.this)
        return None

    def contains(self, listed: str, value: str) -> str:
        return f"({self.macros.length(self.macros.filter(listed, f'member = ({value})'))} > 0)"

    def comprehension(self, value: str, variable: str, listed: str, condition: str) -> str:
        return f"transform(filter({listed}, {variable} -> {condition}), {variable} -> {value})"

    def ordered_list(self, value: str, keys: list[exp.Ordered], only: str, *, distinct: bool) -> str:
        directions = {bool(key.args.get("desc")) for key in keys}
        if len(directions) > 1:
            raise UnsupportedError("an aggregate's ORDER BY must be all ascending or all descending.")
        descends = any(directions)
        fields = []
        for key in keys:
            written = self.sql(key.this)
            nulls_are_greatest = descends == bool(key.args.get("nulls_first"))
            fields += [f"({written}) IS {'' if nulls_are_greatest else 'NOT '}NULL", written]
        rows = f"collect_list(struct({', '.join([*fields, value])} AS value)){only}"
        listed = f"(CASE WHEN count(*){only} > 0 THEN sort_array({rows}, {not descends}).value END)"
        return f"array_distinct({listed})" if distinct else listed
