"""Two-sided patterns: rules, negative patterns and recommendations."""

from functools import partial
from itertools import combinations, product
from math import prod

from oracle.itemsets import itemsets
from oracle.measures import MEASURES, measure
from oracle.patterns import Pattern, members, ratio, subsets


def rule(antecedent, consequent, baskets):
    items = sorted(antecedent + consequent)
    n, n_x, n_y, n_total = baskets.n(items), baskets.n(antecedent), baskets.n(consequent), baskets.n_total
    return Pattern(
        {name: partial(measure, name, n, n_x, n_y, n_total) for name in MEASURES},
        antecedent=antecedent,
        consequent=consequent,
        items=items,
        size=len(items),
        n=n,
        n_antecedent=n_x,
        n_consequent=n_y,
        n_total=n_total,
        support=ratio(n, n_total),
        expected=ratio(n_x * n_y, n_total),
        side_n=min(n_x, n_y),
        side_support=ratio(min(n_x, n_y), n_total),
        improvement=lambda: _improvement(antecedent, consequent, baskets),
        ancestor_error=lambda: _ancestor_error(antecedent, consequent, baskets),
        baskets=lambda: baskets.holders(items),
        members=lambda: (
            members(antecedent, baskets, "antecedent") + members(consequent, baskets, "consequent")
        ),
    )


def rules(baskets, max_consequent=1):
    return [
        rule([item for item in items if item not in consequent], list(consequent), baskets)
        for items in baskets.occurring()
        for consequent in subsets(items)
        if 0 < len(consequent) < len(items) and len(consequent) <= max_consequent
    ]


def rules_tested(baskets, threshold, max_consequent=1):
    """Every rule whose sides each pass the threshold, whether or not they ever meet."""
    sides = [found["items"] for found in itemsets(baskets) if threshold.value(found)]
    return [
        rule(antecedent, consequent, baskets)
        for antecedent, consequent in product(sides, sides)
        if len(consequent) <= max_consequent and baskets.catalog.is_legal(antecedent + consequent)
    ]


def predicting(targets, candidates):
    """The rules that TARGET allows."""
    return [
        r for r in candidates if targets.issuperset(r["consequent"]) and targets.isdisjoint(r["antecedent"])
    ]


def disjoint_pairs(baskets):
    """Every candidate for a negative pattern, with the side that sorts first as its antecedent."""
    pairs = combinations(baskets.occurring(), 2)
    return [
        rule(first, second, baskets) for first, second in pairs if baskets.catalog.is_legal(first + second)
    ]


def offers(saved_rules, cart):
    """For each item that the cart lacks, the highest confidence of a rule that applies and predicts it."""
    best = {}
    for saved in saved_rules:
        if cart.issuperset(saved["antecedent"]):
            for item in set(saved["consequent"]) - cart:
                best[item] = max(best.get(item, 0), saved["confidence"])
    return best


def _confidence(antecedent, consequent, baskets):
    return ratio(baskets.n([*antecedent, *consequent]), baskets.n(antecedent))


def _improvement(antecedent, consequent, baskets):
    *shorter, own = [_confidence(part, consequent, baskets) for part in subsets(antecedent)]
    return own - max(shorter)


def _ancestor_error(antecedent, consequent, baskets):
    """The least tolerance at which an ancestor rule explains this one, or None if it has no ancestor."""
    items, split = antecedent + consequent, len(antecedent)
    errors = []
    for general in product(*([item, *baskets.catalog.ancestors(item)] for item in items)):
        if list(general) == items or not baskets.catalog.is_legal(general):
            continue
        shares = [ratio(baskets.item_n(a), baskets.item_n(b)) for a, b in zip(items, general, strict=True)]
        expected_n = baskets.n(general) * prod(shares)
        expected_confidence = _confidence(general[:split], general[split:], baskets) * prod(shares[split:])
        confidence = _confidence(antecedent, consequent, baskets)
        errors.append(max(abs(baskets.n(items) / expected_n - 1), abs(confidence / expected_confidence - 1)))
    return min(errors, default=None)
