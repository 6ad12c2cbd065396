"""Where sqlglot's translation to PostgreSQL would fail or mean something else."""

from __future__ import annotations

from sqlglot import exp
from sqlglot.errors import UnsupportedError

from minesql.engines.translation import HAS_ALL, Rewritten, Translator, is_call, list_depth


class PostgresTranslator(Translator):
    def rewrite(self, node: exp.Expr) -> Rewritten:
        return self._jsonb(node) or self._functions(node)

    def marked_like(self, old: exp.Expr, new: exp.Expr) -> exp.Expr:
        new.meta["is_jsonb"] = _is_jsonb(old)
        return super().marked_like(old, new)

    def _jsonb(self, node: exp.Expr) -> Rewritten:
        """On PostgreSQL a list of lists is jsonb, and so is each list in it."""
        operands = list(node.iter_expressions())
        if isinstance(node, exp.Paren) or not any(map(_is_jsonb, operands)):
            return None
        if isinstance(node, exp.Length | exp.ArraySize) and list_depth(node.this):
            return f"jsonb_array_length({self.sql(node.this)})"
        if isinstance(node, exp.Bracket) and not isinstance(index := node.expressions[0], exp.Slice):
            at = f"CAST({self.sql(index)} AS INTEGER)"
            return f"({self.sql(node.this)} -> CASE WHEN {at} > 0 THEN {at} - 1 WHEN {at} < 0 THEN {at} END)"
        if isinstance(node, exp.ArrayContains | exp.Contains):
            listed, value = self._as_jsonb(node.this), self._as_jsonb(node.expression)
            members = f"ARRAY(SELECT jsonb_array_elements({listed}))"
            return f"({value} = ANY(CASE WHEN {listed} IS NOT NULL THEN {members} END))"
        if isinstance(node, exp.ArrayContainsAll) or is_call(node, *HAS_ALL):
            return "({} @> {})".format(*map(self._as_jsonb, operands))
        if isinstance(node, exp.EQ | exp.NEQ):
            return type(node)(
                this=exp.var(self._as_jsonb(node.left)), expression=exp.var(self._as_jsonb(node.right))
            )
        if isinstance(node, exp.Is):
            return None
        raise UnsupportedError(
            "a sequence's elements are jsonb there, and take only len, [index], IN, list_has_all, = and <>."
        )

    def _as_jsonb(self, node: exp.Expr) -> str:
        if _is_jsonb(node):
            return self.sql(node)
        if isinstance(node, exp.Array):
            return f"jsonb_build_array({', '.join(map(self._as_jsonb, node.expressions))})"
        return f"(jsonb_build_array({self.sql(node)}) -> 0)"

    def _functions(self, node: exp.Expr) -> Rewritten:
        if isinstance(node, exp.Array) and _is_constant_beside_list(node):
            # Written as text, an array takes the type of the other side, be that varchar[] or bigint[].
            members = (each.name.replace("\\", "\\\\").replace('"', '\\"') for each in node.expressions)
            return exp.Literal.string("{" + ",".join(f'"{member}"' for member in members) + "}")
        if is_call(node, *HAS_ALL):
            return "({} @> {})".format(*self.operands(node))
        if isinstance(node, exp.ArraySort) and len(self.operands(node)) == 1:
            return str(self.macros.sort(self.sql(node.this)))
        if isinstance(node, exp.Round):  # of a double, it would go to even and take no digits
            digits = self.sql(node.args.get("decimals") or exp.Literal.number(0))
            return str(self.macros.double(f"round(CAST({self.sql(node.this)} AS NUMERIC), {digits})"))
        if isinstance(node, exp.IsNan):
            return f"({self.macros.double(self.sql(node.this))} = 'NaN')"
        if isinstance(node, exp.Log) and node.expression:
            return "(ln({1}) / ln({0}))".format(*map(self.macros.double, self.operands(node)))
        if isinstance(
            node, exp.Upper | exp.Lower
        ):  # text is copied in the C collation, which knows only ASCII
            return f'({node.key}(({self.sql(node.this)}) COLLATE "default") COLLATE "C")'
        if isinstance(
            node, exp.Avg | exp.Stddev | exp.StddevSamp | exp.StddevPop | exp.Variance | exp.VariancePop
        ):
            argument = node.this.this if isinstance(node.this, exp.Order) else node.this
            if not isinstance(argument, exp.Distinct):  # of integers, these would give a rounded numeric
                argument.replace(exp.cast(argument.copy(), "double"))
        if isinstance(node, exp.GroupConcat):
            argument = node.this.this if isinstance(node.this, exp.Order) else node.this
            if not isinstance(argument, exp.Distinct):
                argument.replace(exp.cast(argument.copy(), "text"))
        return None


def _is_jsonb(node: exp.Expr) -> bool:
    if (marked := node.meta.get("is_jsonb")) is not None:
        return bool(marked)
    if isinstance(node, exp.Paren | exp.Bracket):
        return _is_jsonb(node.this)
    return bool(node.meta.get("depth") == 2)


def _is_constant_beside_list(array: exp.Array) -> bool:
    if not all(isinstance(member, exp.Literal) for member in array.expressions):
        return False
    parent = array.parent
    if not (
        isinstance(parent, exp.EQ | exp.NEQ | exp.ArrayContainsAll | exp.ArrayOverlaps)
        or (parent and is_call(parent, *HAS_ALL))
    ):
        return False
    others = [other for other in parent.iter_expressions() if other is not array]
    return any(not isinstance(other, exp.Array | exp.Literal) and not _is_jsonb(other) for other in others)
