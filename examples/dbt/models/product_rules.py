import minesql


def model(dbt, session):
    lines = dbt.ref("basket_lines").sql_query()
    with session.cursor() as connection, minesql.connect(connection) as db:
        rules = db.sql(f"""
            MINE RULES OF product FROM ({lines}) GROUP BY basket_id
            HAVING support >= 0.01 AND confidence >= 0.5
        """).arrow()
    return rules  # noqa: RET504 (dbt wants the return outside any block)
