import minesql

RULES = "MINE RULES OF product FROM lines GROUP BY basket_id HAVING support >= 0.01 AND confidence >= 0.5"


def model(dbt, session):
    with minesql.connect(session) as db:
        db.register("lines", dbt.ref("basket_lines"))
        rules = db.sql(RULES).arrow()
    return rules
