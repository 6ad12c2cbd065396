"""The public names have docstrings, whose examples run."""

import doctest
import inspect

import pandas
import pytest

import minesql

PUBLIC = [getattr(minesql, name) for name in minesql.__all__]
EXAMPLES = [test for each in PUBLIC for test in doctest.DocTestFinder().find(each) if test.examples]


@pytest.mark.parametrize("test", EXAMPLES, ids=lambda test: test.name)
def test_the_example_runs(test, tmp_path, monkeypatch):
    if test.name.endswith(".plot"):
        pytest.importorskip("plotly")
    monkeypatch.chdir(tmp_path)
    rows = [(1, "tea", 1), (1, "jam", 2), (2, "tea", 1), (2, "jam", 3), (3, "tea", 2), (4, "ham", 5)]
    sales = pandas.DataFrame(rows, columns=["basket", "product", "minute"])
    with minesql.connect() as db:
        db.register("sales", sales)
        result = db.sql(
            "MINE ITEMSETS OF product FROM sales GROUP BY basket HAVING n >= 2 RETURNING items, n"
        )
        test.globs.update(minesql=minesql, pandas=pandas, sales=sales, db=db, result=result)
        assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize(
    "public", [each for each in PUBLIC if each is not minesql.Step], ids=lambda each: each.__name__
)
def test_there_is_an_example_and_every_argument_is_named(public):
    assert ">>>" in public.__doc__
    methods = [member for name, member in vars(public).items() if name[0] != "_"]
    for function in filter(inspect.isfunction, [public, *methods]):
        arguments = inspect.signature(function).parameters.keys() - {"self"}
        assert [name for name in arguments if name not in function.__doc__] == [], function
