"""Counts on the FIMI repository's files, by PyFIM 6.28 with the items that are in every basket restored."""

import pytest

N_BASKETS = {"retail": 88_162, "chess": 3_196, "mushroom": 8_124, "connect": 67_557, "T10I4D100K": 100_000}

# For a file and a least n: how many itemsets are frequent, closed and maximal.
COUNTS = {
    ("retail", 88): (7_712, 7_695, 3_507),
    ("retail", 18): (67_186, 65_301, 25_580),
    ("chess", 2_557): (8_227, 5_083, 226),
    ("chess", 1_918): (254_944, 98_392, 3_323),
    ("mushroom", 1_625): (53_583, 1_197, 158),
    ("mushroom", 813): (574_431, 4_885, 547),
    ("connect", 60_802): (27_127, 3_486, 222),
    ("connect", 54_046): (533_975, 15_107, 673),
    ("T10I4D100K", 500): (1_073, 1_073, 585),
    ("T10I4D100K", 100): (27_532, 26_806, 4_054),
}
KINDS = ["ITEMSETS", "CLOSED ITEMSETS", "MAXIMAL ITEMSETS"]


@pytest.mark.parametrize(("name", "least_n"), COUNTS)
@pytest.mark.parametrize("kind", KINDS, ids=["frequent", "closed", "maximal"])
def test_number_of_itemsets(db, shared_data, kind, name, least_n):
    path = shared_data / "itemsets" / f"{name}.dat.gz"
    mining = f"MINE {kind} OF item FROM read_baskets('{path}') GROUP BY basket HAVING n >= {least_n}"
    summary = db.sql(f"SELECT COUNT(*), COUNT(DISTINCT items), MAX(n_total) FROM ({mining})").fetchall()
    expected = COUNTS[name, least_n][KINDS.index(kind)]
    assert summary == [(expected, expected, N_BASKETS[name])]
