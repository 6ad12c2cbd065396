"""Parses one MINE, EVALUATE or RECOMMEND statement."""

from dataclasses import fields, replace

from sqlglot import exp

from minesql.errors import StatementError, suggestion
from minesql.language.clauses import (
    CLAUSES,
    check_order,
    clause_suggestion,
    misspelt_clause,
    split_clauses,
    without_last_word,
)
from minesql.language.fragment import MAX_NESTING, Fragment
from minesql.language.item_forms import Expression, ItemForm, parse_expression, parse_item_form
from minesql.language.statement import (
    Condensation,
    Diverse,
    Evaluate,
    Kind,
    Mine,
    Options,
    Recommend,
    Sessions,
    Statement,
    Target,
    Timing,
)

MAX_STATEMENT_LENGTH = 1_000_000
KINDS = {kind.value: Mine(kind) for kind in Kind} | {
    f"{condensation} {kind}": Mine(kind, condensation)
    for condensation in Condensation
    for kind in (Kind.ITEMSETS, Kind.SEQUENCES)
}
_TIMING_CLAUSES = ("MIN GAP", "MAX GAP", "MAX SPAN", "ELEMENT WIDTH")
_GATHERING = ("LIST", "ARRAY_AGG", "COLLECT_LIST", "COLLECT_SET")
_LARGEST_COUNT = 10**18


def parse_statement(fragment: Fragment, with_clauses: tuple[Fragment, ...] = ()) -> Statement:
    _check_limits(fragment)
    action, rest = _parse_action(fragment)
    if rest.word(0) != "OF":
        raise rest.error("Expected OF and the items here, as in: MINE RULES OF product FROM sales ...")
    if rest.word(1) == "FROM":
        raise rest[1:].error("Expected the items here.")
    items, bodies = split_clauses(rest[1:], CLAUSES)
    check_order(bodies)
    try:
        statement = _parse_clauses(fragment.text, action, items, bodies)
    except StatementError:
        for body in (items, *bodies.values()):
            if stray := misspelt_clause(body):
                raise stray.error(f"Unexpected {stray[:1].text}.{clause_suggestion(stray)}") from None
        raise
    shown = "\n".join(part.shown for part in (*with_clauses, fragment))
    return replace(statement, with_clauses=tuple(clause.text for clause in with_clauses), shown=shown)


def _check_limits(fragment: Fragment) -> None:
    if len(fragment.text) > MAX_STATEMENT_LENGTH:
        raise fragment.error(
            f"The statement is longer than {MAX_STATEMENT_LENGTH:,} characters. Put long lists in a table."
        )
    for index, token in enumerate(fragment.tokens):
        if token.depth - fragment.tokens[0].depth > MAX_NESTING:
            raise fragment[index:].error(
                f"Brackets nest more than {MAX_NESTING} deep. Simplify, or use WITH."
            )
    for index in fragment.outermost():
        if fragment.word(index) in ("UNION", "INTERSECT") and fragment.word(index - 1) != ".":
            raise fragment[index:].error(f"Put each side of {fragment.word(index)} in parentheses.")


def _parse_action(fragment: Fragment) -> tuple[Mine | Evaluate | Recommend, Fragment]:
    if fragment.word(0) == "EVALUATE":
        table, rest = _table_name(fragment[1:])
        return Evaluate(table), rest
    if fragment.word(0) == "RECOMMEND":
        using = next((index for index in fragment.outermost() if fragment.word(index) == "USING"), None)
        if using is None:
            raise fragment[1:].error("Expected a count and USING, as in: RECOMMEND 5 USING rules OF ...")
        table, rest = _table_name(fragment[using + 1 :])
        return Recommend(_whole_number(fragment[1:using], "RECOMMEND", least=1), table), rest
    for name, action in KINDS.items():
        if fragment.has_words(1, *name.split()):
            return action, fragment[1 + len(name.split()) :]
    written = fragment[1 : 2 if fragment.word(2) == "OF" else 3]
    raise written.error(f"Expected a kind of pattern: {', '.join(KINDS)}.{suggestion(written.text, KINDS)}")


def _table_name(fragment: Fragment) -> tuple[str, Fragment]:
    name = fragment.leading_name()
    if len(name) % 2 == 0 or not all(token.is_name for token in name.tokens[::2]):
        raise name.error("Expected the name of a table of saved patterns here.")
    return name.text, fragment[len(name) :]


def _parse_clauses(
    text: str, action: Mine | Evaluate | Recommend, items: Fragment, bodies: dict[str, Fragment]
) -> Statement:
    forms = tuple(map(_item, items.listed("an item")))
    if "FROM" not in bodies:
        raise items[len(items) :].error("Expected FROM and a table here.")
    for name, body in bodies.items():
        body.required(f"the rest of {name}")
    # These two go to the engine as text. Only a suspect one is parsed, for the error that this raises.
    if misspelt_clause(bodies["FROM"]):
        bodies["FROM"].parse(items.dialect, prefix="SELECT 1 FROM ")
    if "WHERE" in bodies and misspelt_clause(bodies["WHERE"]):
        bodies["WHERE"].parse(items.dialect, prefix="SELECT 1 WHERE ")
    found = bodies.get
    return Statement(
        text=text,
        action=action,
        items=forms,
        source=bodies["FROM"].text,
        where=bodies["WHERE"].text if found("WHERE") else None,
        partition_by=_keys(found("PARTITION BY")),
        group_by=_keys(found("GROUP BY"), takes_sessions=True),
        timing=_timing(bodies["SEQUENCE BY"]) if found("SEQUENCE BY") else None,
        target=_target(bodies["TARGET"]) if found("TARGET") else None,
        value=_value(bodies["VALUE"]) if found("VALUE") else None,
        compare=_compare(bodies["COMPARE"]) if found("COMPARE") else None,
        max_consequent=_count(bodies, "MAX CONSEQUENT", least=1),
        having=_pattern_expression(bodies["HAVING"]) if found("HAVING") else None,
        returning=_returning(found("RETURNING")),
        order_by=_order_by(found("ORDER BY")),
        diverse=_diverse(bodies["DIVERSE"]) if found("DIVERSE") else None,
        limit=_count(bodies, "LIMIT", least=0),
        options=_options(bodies["OPTIONS"]) if found("OPTIONS") else Options(),
    )


def _item(entry: Fragment) -> ItemForm:
    if entry.word(0) in _GATHERING and entry.without_alias()[0][1:].inside_parentheses():
        raise entry.error(f"Name the item without {entry[:1].text}(): GROUP BY gathers each basket's items.")
    return parse_item_form(entry)


def _keys(body: Fragment | None, *, takes_sessions: bool = False) -> tuple[Expression, ...]:
    if body is None:
        return ()
    entries = (body.inside_parentheses() or body).listed("an expression")
    for entry in entries:
        if len(entry) == 1 and (entry.word(0).isdigit() or entry.word(0) in ("ALL", "*")):
            raise entry.error(f"{entry.text} names no column here. Write the key's name.")
    for surplus in [entry for entry in entries if _is_sessions(entry)][int(takes_sessions) :]:
        raise surplus.error("SESSIONS can be one key of GROUP BY, and no other.")
    return tuple(_sessions(entry) if _is_sessions(entry) else parse_expression(entry) for entry in entries)


def _is_sessions(entry: Fragment) -> bool:
    return entry.word(0) == "SESSIONS" and entry.without_alias()[0][1:].inside_parentheses() is not None


def _sessions(entry: Fragment) -> Sessions:
    call, alias = entry.without_alias()
    arguments = call[2:-1].listed("a time and a gap")
    if len(arguments) != 2:
        raise call.error("SESSIONS takes a time and a gap, as in SESSIONS(seen_at, INTERVAL 30 MINUTE).")
    time = parse_expression(arguments[0])
    return Sessions(time.sql, alias or "session_start", time.column, gap=_pattern_expression(arguments[1]))


def _timing(body: Fragment) -> Timing:
    time, limits = split_clauses(body, _TIMING_CLAUSES)
    written = [time, *limits.values()]
    time, *bodies = (without_last_word(piece, "CONSECUTIVE") for piece in written)
    is_consecutive = [time, *bodies] != written
    limits = dict(zip(limits, bodies, strict=True))
    if is_consecutive and "ELEMENT WIDTH" in limits:
        raise limits["ELEMENT WIDTH"].error(
            "ELEMENT WIDTH doesn't go with CONSECUTIVE, whose elements are each at one time. To merge close "
            "events, round the time, as in SEQUENCE BY date_trunc('minute', seen_at)."
        )
    if len(time.split()) > 1:
        raise time.error("SEQUENCE BY takes one expression. Combine a date and a time, as in: day + hour.")
    min_gap, max_gap, span, width = (
        _pattern_expression(limits[name]) if name in limits else None for name in _TIMING_CLAUSES
    )
    return Timing(parse_expression(time).sql, min_gap, max_gap, span, width, is_consecutive)


def _target(body: Fragment) -> Target:
    form, rest = split_clauses(body, ["DELTA"])
    if len(form.split()) > 1:
        raise form.error("TARGET takes one expression or item form.")
    return Target(parse_item_form(form), _pattern_expression(rest["DELTA"]) if rest else None)


def _value(body: Fragment) -> Expression:
    if len(body.split()) > 1:
        raise body.split()[1].error("VALUE takes one expression, which says what a row is worth.")
    return parse_expression(body)


def _diverse(clause: Fragment) -> Diverse:
    """`clause` begins with the word DIVERSE."""
    head, rest = split_clauses(clause, ["OVERLAP"])
    diverse = Diverse()
    if len(head) > 1 and head.word(1) != "BY":
        raise head[1:].error("Expected BY, OVERLAP or LIMIT here, as in: DIVERSE BY category LIMIT 20.")
    if len(head) > 1 and head[2:].text.upper() != "BASKETS":
        if len(head[2:].required("baskets, or an expression over items").split()) > 1:
            raise head[2:].error("DIVERSE BY takes one expression. Combine two, as in: brand || category.")
        diverse = replace(diverse, by=_pattern_expression(head[2:]))
    if rest:
        share = rest["OVERLAP"].number()
        if share is None or not 0 < share <= 1:
            raise rest["OVERLAP"].error("OVERLAP takes a plain number such as 0.33, above 0 and at most 1.")
        diverse = replace(diverse, overlap=share)
    return diverse


def _compare(body: Fragment) -> Expression:
    if len(body.split()) > 1:
        raise body.split()[1].error("COMPARE takes one condition, which is true for the test group.")
    return parse_expression(body)


def _pattern_expression(body: Fragment) -> exp.Expr:
    if len(body.split()) > 1:
        raise body.split()[1].error("Expected one expression. Join conditions with AND.")
    [expression] = _select_list(body)
    if isinstance(expression, exp.Alias | exp.Aliases | exp.Star):
        raise body[-1:].error(f"Unexpected {body[-1:].text}.")
    return expression


def _returning(body: Fragment | None) -> tuple[exp.Expr, ...]:
    return tuple(_select_list(body)) if body else ()


def _select_list(body: Fragment) -> list[exp.Expr]:
    return list(_only(body, "SELECT ", "expressions").expressions)


def _order_by(body: Fragment | None) -> tuple[exp.Ordered, ...]:
    return tuple(_only(body, "SELECT 1 ORDER BY ", "order").args["order"].expressions) if body else ()


def _only(body: Fragment, prefix: str, part: str) -> exp.Expr:
    """A SELECT of which `body` is the given part and nothing more."""
    select = body.parse(prefix=prefix)
    parts = {name for name, value in select.args.items() if value}
    if not isinstance(select, exp.Select) or parts != {"expressions", part}:
        raise body.error("Expected only expressions in this clause.")
    return select


def _count(bodies: dict[str, Fragment], clause: str, least: int) -> int | None:
    return _whole_number(bodies[clause], clause, least) if clause in bodies else None


def _whole_number(body: Fragment, what: str, least: int) -> int:
    number = body.number()
    if body.word(1) == "OFFSET":
        raise body[1:].error("OFFSET can't stand inside MINE. Put it outside: SELECT ... FROM (MINE ...).")
    if number is None or not (least <= number <= _LARGEST_COUNT and number.is_integer()):
        raise body.error(f"{what} takes a whole number, {least} or more.")
    return int(number)


def _options(body: Fragment) -> Options:
    inside = body.inside_parentheses()
    if inside is None:
        raise body.error("OPTIONS comes last, and is written: OPTIONS (name = value, ...).")
    options = Options()
    for entry in inside.listed("name = value"):
        name, value = entry.tokens[0].value.lower(), entry[2:]
        if entry.word(1) != "=" or not value:
            raise entry.error("Expected name = value here.")
        if name == "strategy":
            options = replace(options, strategy=value.text.strip("'").lower())
        elif name == "max_patterns":
            options = replace(options, max_patterns=_whole_number(value, name, least=1))
        elif name == "pushdown":
            if value.text.upper() not in ("TRUE", "FALSE"):
                raise value.error("pushdown is true or false.")
            options = replace(options, pushdown=value.word(0) == "TRUE")
        else:
            known = [option.name for option in fields(Options)]
            raise entry.error(f"The options are {', '.join(known)}.{suggestion(name, known)}")
    return options
