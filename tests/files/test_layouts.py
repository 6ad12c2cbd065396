"""One table, saved in the ways that people and their programs save it."""

import bz2
import gzip
import tempfile

import duckdb
import pytest

import minesql
from minesql.files.options import ReadOptions

PLAIN = "id,item,price\n1,café,1.5\n1,oat milk,2\n2,café,1.5\n"
ROWS = [(1, "café", 1.5), (1, "oat milk", 2.0), (2, "café", 1.5)]
SPELLINGS = {
    "plain": PLAIN,
    "byte order mark": "\ufeff" + PLAIN,
    "Windows line ends": PLAIN.replace("\n", "\r\n"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "mixed line ends": PLAIN.replace("\n", "\r\n", 2),
    "no last line end": PLAIN.rstrip(),
    "semicolons and decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "stray spaces": PLAIN.replace(",", " , "),
    "no-break spaces": PLAIN.replace("oat milk", "oat\xa0milk\xa0"),
    "a separate accent": PLAIN.replace("é", "e\u0301", 1),
    "quotes": '"id","item","price"\n"1","café","1.5"\n1, "oat milk",2\n2,café,1.5\n',
    "single quotes": PLAIN.replace("oat milk", "'oat milk'"),
    "blank rows": "\n" + PLAIN.replace("2\n", "2\n\n   \n,,\n") + "\n,,\n ",
    "a title": "Sales, by item\n\n" + PLAIN,
    "a padded title": "Sales,,\nExported,2026-01-05,\n,,\n" + PLAIN,
    "a line for Excel": "sep=;\n" + PLAIN.replace(",", ";"),
    "a last separator": PLAIN.replace("\n", ",\n"),
    "a last separator below the header": PLAIN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "totals": PLAIN + "Total,,5\n",
    "full totals": PLAIN + "Total,3,5\n",
    "totals that start further in": PLAIN + ",Total,5\n",
    "subtotals": PLAIN.replace("2\n", "2\n1 Total,,3.5\n") + "2 Total,,1.5\nGrand Total,,5\n",
    "a line of dashes": PLAIN.replace("\n", "\n--,----,-----\n", 1),
    "two files with marks, joined": "\ufeff" + PLAIN.replace("2\n", "2\n\ufeffid,item,price\n"),
    "units": PLAIN.replace("\n", "\n,,(EUR)\n", 1),
    "a bare unit": PLAIN.replace("\n", "\n,,$\n", 1),
    "a repeated header": PLAIN.replace("2\n", "2\nid,item,price\n"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_table(db, save, spelling):
    save(SPELLINGS[spelling])
    result = db.sql("FROM read_table('data.csv')")
    assert (result.columns, result.fetchall()) == (["id", "item", "price"], ROWS)


@pytest.mark.parametrize("spelling", ["a title", "a padded title", "totals", "units"])
def test_a_row_that_is_left_out_gets_a_notice(db, save, spelling):
    save(SPELLINGS[spelling])
    [notice] = db.sql("FROM read_table('data.csv')").notices
    assert notice.startswith("Left out the")


@pytest.mark.parametrize(("name", "compress"), [("a.csv.gz", gzip.compress), ("a.tsv.bz2", bz2.compress)])
def test_compressed_files(db, save, name, compress):
    save(compress(PLAIN.encode()), name)
    assert db.sql(f"FROM read_table('{name}')").fetchall() == ROWS


def test_a_cut_off_archive_is_refused(db, save):
    save(gzip.compress((PLAIN * 50).encode())[:-12], "a.csv.gz")
    with pytest.raises(minesql.DataError, match=r"Can't read a\.csv\.gz"):
        db.sql("FROM read_table('a.csv.gz')")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "gbk"])
def test_another_encoding_must_be_named(db, save, encoding):
    save(PLAIN, encoding=encoding)
    with pytest.raises(minesql.DataError, match="encoding"):
        db.sql("FROM read_table('data.csv')")
    assert db.sql(f"FROM read_table('data.csv', encoding = '{encoding}')").fetchall() == ROWS


@pytest.mark.parametrize(
    "text", ["1,tea\n1,jam\n2,tea\n", "ann,tea\nann,jam\nbob,tea\n", "C536379,tea\n536380,jam\n536381,ham\n"]
)
def test_a_first_row_of_data_is_no_header(db, save, text):
    save(text)
    result = db.sql("FROM read_table('data.csv')")
    assert (result.columns, len(result)) == (["column0", "column1"], 3)


@pytest.mark.parametrize(
    "text", ["1,,\n2,tea,\n3,tea,0.5\n4,jam,1.5\n", "who,what,\nx,a,\ny,b,\nz,c,note\nw,d,more\n"]
)
def test_sparse_first_rows_are_no_title(db, save, text):
    save(text)
    assert len(db.sql("FROM read_table('data.csv')")) == 4


def test_options_override_what_the_file_suggests(db, save):
    save("note\n1:a,b\n2:none\n")
    options = "skip = 1, delim = ':', header = false, names = ['id', 'item'], nullstr = 'none'"
    result = db.sql(f"SELECT id, item FROM read_table('data.csv', {options})")
    assert result.fetchall() == [(1, "a,b"), (2, None)]


def test_quoted_fields_keep_their_separators_quotes_and_line_breaks(db, save):
    save('id,item\n1,"a,b"\n2,"say ""hi"""\n3,"two\nlines"\n4,12" pizza\n')
    items = [item for _, item in db.sql("FROM read_table('data.csv')")]
    assert items == ["a,b", 'say "hi"', "two\nlines", '12" pizza']


@pytest.mark.parametrize("regular_rows", [3, 5000])
@pytest.mark.parametrize("odd", ["7", "7,a,b"])
def test_a_ragged_file_is_refused_with_its_line(db, save, regular_rows, odd):
    save("id,item\n" + "1,a\n" * regular_rows + odd + "\n2,b\n")
    with pytest.raises(minesql.DataError, match=rf"data\.csv .* line {regular_rows + 2:,} .*read_baskets"):
        db.sql("FROM read_table('data.csv')")


def test_an_open_quote_does_not_swallow_rows(db, save):
    save("id,item\n" + "1,a\n" * 400 + '2,"b\n3,c\n4,d\n')
    with pytest.raises(minesql.DataError, match="quote"):
        db.sql("FROM read_table('data.csv')")


@pytest.mark.parametrize("name", ["a [1].csv", "it's (copy 2)/é 坏.CSV", "year=2020/a.csv"])
def test_odd_file_names(db, save, name):
    save(PLAIN, name)
    save("id,item,price\n9,other,9\n", "a 1.csv")
    assert db.sql("FROM read_table($name)", {"name": name}).fetchall() == ROWS


def test_a_glob_joins_files_by_their_columns_names(db, save):
    save("id,item\n1,a\n", "q1.csv")
    save("Item;ID\nb;1\n", "q2.csv")
    result = db.sql("FROM read_table('q*.csv', filename = true) ORDER BY item")
    assert result.fetchall() == [(1, "a", "q1.csv"), (1, "b", "q2.csv")]
    save("id,product\n1,a\n", "q3.csv")
    with pytest.raises(minesql.DataError, match="different columns"):
        db.sql("FROM read_table('q*.csv')")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("'date.csv'", r"No file matches date\.csv\. Did you mean data\.csv"),
        ("'empty.csv'", "is empty"),
        ("'data.csv', heder = true", "Did you mean header"),
        ("'data.csv', encoding = 'klingon'", "name of a text encoding"),
        ("'data.csv', delim = ''", "one character"),
        ("'data.csv', sheet = 'Q1'", "for spreadsheets"),
        ("'data.csv', names = ['a', 'b', 'c', 'd']", "4 names"),
        ("", "a file's name"),
        ("3", "a file's name"),
    ],
)
def test_bad_calls(db, save, call, message):
    save(PLAIN)
    save("\n", "empty.csv")
    with pytest.raises(minesql.Error, match=message):
        db.sql(f"FROM read_table({call})")


def test_a_connection_without_file_access_reads_no_file(save):
    save(PLAIN)
    with (
        duckdb.connect(config={"enable_external_access": False}) as connection,
        pytest.raises(minesql.EngineError, match="disabled"),
    ):
        minesql.connect(connection).sql("FROM read_table('data.csv')")


def test_no_working_copy_is_left(db, save, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    save(PLAIN + "1,a,2\n" * 400 + "3\n")
    with pytest.raises(minesql.DataError):
        db.sql("FROM read_table('data.csv')")
    assert list((tmp_path / "scratch").iterdir()) == []


def test_each_file_of_a_glob_may_end_in_totals(db, save):
    save(PLAIN + "Total,,5\n", "q1.csv")
    save(PLAIN + "Total,,5\n", "q2.csv")
    assert db.sql("FROM read_table('q*.csv')").fetchall() == ROWS * 2


@pytest.mark.parametrize("source", ["'{}'", "read_table('{}')", "read_baskets('{}')"])
@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("shop.arff", "% A shop\n@RELATION shop\n@attribute tea {t}\n@data\nt\n?\n", "ARFF"),
        ("log.xes", '<?xml version="1.0"?>\n<log xes.version="1.0">\n<trace/>\n</log>\n', "XES"),
        ("page.csv", "<!DOCTYPE html>\n<p>Sign in, please</p>\n", "HTML"),
        ("book.csv", b"PK\x03\x04\xff\xfe", "workbook"),
    ],
)
def test_another_format_is_named(db, save, source, name, text, format):
    save(text, name)
    with pytest.raises(minesql.DataError, match=format):
        db.sql(f"MINE ITEMSETS OF * FROM {source.format(name)} HAVING n >= 1")


@pytest.mark.parametrize("name", ["a.csv.gz", "a.parquet"])
def test_a_url_is_read_as_given(db, save, monkeypatch, name):
    """The engine is handed a local file in the URL's place, so nothing is requested."""
    save(gzip.compress((PLAIN + "Total,,5\n").encode()), "a.csv.gz")
    db.sql("COPY (FROM read_table('a.csv.gz')) TO 'a.parquet'")
    url = f"https://files.invalid/{name}?sig=se[c]ret*"

    def offline(run):
        def local(sql):
            sql = sql.replace(f"'{url}'", f"'{name}'").replace(url.partition("?")[0] + "'", "shown'")
            assert "://" not in sql
            return run(sql)

        return local

    for method in ("run", "fetch", "describe"):
        monkeypatch.setattr(db.engine, method, offline(getattr(db.engine, method)))
    monkeypatch.setattr("minesql.files.opening.read_options", lambda *_: ReadOptions((url,)))
    result = db.sql("FROM read_table('stands for the URL')")
    assert result.fetchall() == ROWS
    assert "sig" not in "".join(result.notices)
