"""VALUE and DIVERSE, by going through every row for every pattern."""

from fractions import Fraction

from oracle.patterns import Pattern


def worth(value):
    """NULL is 0, and a float is the decimal that it prints as."""
    return Fraction(str(value or 0))


def with_values(patterns, rows, has_total=True):
    """`rows` has (basket, the set of items that the row gives, its value) for each row of the partition."""
    whole = sum(worth(value) for *_, value in rows)

    def valued(pattern):
        held = [(given, worth(value)) for basket, given, value in rows if basket in pattern["baskets"]]

        def total(side):
            return sum(value for given, value in held if not given.isdisjoint(pattern[side]))

        basket_value = sum(value for _, value in held)
        leading = total("items") if has_total else basket_value
        return Pattern(
            pattern,
            total_value=total("items"),
            basket_value=basket_value,
            antecedent_value=lambda: total("antecedent"),
            consequent_value=lambda: total("consequent"),
            value_share=Fraction(leading) / whole if whole > 0 else None,
        )

    return [valued(pattern) for pattern in patterns]


def overlap(first, second, by):
    """`by` names something that each item has, or is None for baskets."""
    if by is None:
        a, b = set(first["baskets"]), set(second["baskets"])
        return Fraction(len(a & b), len(a | b)) if a and b else 0
    a, b = ({member.get(by) for member in pattern["members"]} - {None} for pattern in (first, second))
    return Fraction(len(a & b), min(len(a), len(b))) if a and b else 0


def diverse(ordered, limit, by=None, share=0.5):
    kept = []
    for pattern in ordered:
        if len(kept) < limit and all(overlap(pattern, other, by) < worth(share) for other in kept):
            kept.append(pattern)
    return kept
