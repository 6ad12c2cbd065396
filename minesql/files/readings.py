"""The ways in which a column of text may be read as numbers, truth values, dates or times."""

import re
from dataclasses import dataclass
from typing import Literal

from minesql.engines.templates import quote_text
from minesql.files.options import ReadOptions


@dataclass(frozen=True)
class Reading:
    kind: Literal["number", "truth value", "date"]
    shape: str  # a regular expression, for both Python and DuckDB, that every value must match
    conversion: str  # SQL that gives NULL on failure, with {} for the text
    rivalry: str = ""  # two readings with the same rivalry may both fit, and yet disagree
    option: str = ""  # what the user would say to choose it

    def sql(self, text: str) -> str:
        return self.conversion.replace("{}", text)

    def may_fit(self, value: str) -> bool:
        return bool(re.fullmatch(self.shape, value))


def _double(text: str) -> str:
    return f"nullif(TRY_CAST({text} AS DOUBLE), 'NaN')"  # pandas and NumPy write NaN for a missing value


# As an integer, 007 would be merged with 7.
INTEGER = Reading("number", r"0|-?[1-9]\d*", "TRY_CAST({} AS BIGINT)")
EMPTY = Reading("number", "", "NULL")  # which compares with a value of any type

_WHOLE = r"(0|[1-9]\d{0,14})"  # longer ones are codes, which a DOUBLE would merge
_EXPONENT = r"([eE][-+]?\d+)?"
_POINT = Reading(
    "number",
    rf"[-+]?(({_WHOLE}(\.\d*)?|\.\d+){_EXPONENT}|[1-9]\d{{0,2}}(,\d{{3}})+(\.\d+)?|(?i:inf|infinity))",
    _double("replace({}, ',', '')"),
    "number",
    "decimal_separator = '.'",
)
_COMMA = Reading(
    "number",
    rf"[-+]?({_WHOLE}(,\d+)?{_EXPONENT}|[1-9]\d{{0,2}}([. ]\d{{3}})+(,\d+)?)",
    _double("replace(translate({}, '. ', ''), ',', '.')"),
    "number",
    "decimal_separator = ','",
)
_PLAIN_POINT = Reading("number", rf"[-+]?({_WHOLE}(\.\d*)?|\.\d+){_EXPONENT}", _double("{}"))
_TRUTH = Reading("truth value", "(?i:true|false)", "TRY_CAST({} AS BOOLEAN)")

_CLOCK = r"\d\d?:\d\d(:\d\d(\.\d+)?)?"
_CLOCK_FORMATS = ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M:%S %p", "%I:%M %p")
_ISO_DAY = r"\d{4}[-/]\d\d?[-/]\d\d?"
_ISO = (
    Reading("date", rf"{_ISO_DAY}( 00:00:00)?", "TRY_CAST({} AS DATE)"),
    Reading("date", rf"{_ISO_DAY}([ T]{_CLOCK})?", "TRY_CAST({} AS TIMESTAMP)"),
    Reading("date", rf"{_ISO_DAY}[ T]{_CLOCK} ?(Z|UTC|[-+]\d\d(:?\d\d)?)", "TRY_CAST({} AS TIMESTAMPTZ)"),
)
# A spreadsheet holds a time of day as a moment of its day zero.
_TIME = Reading("date", rf"(1899-12-31 )?{_CLOCK}", "TRY_CAST({} AS TIME)")
_FIELD_SHAPES = {
    "%d": r"\d\d?",
    "%m": r"\d\d?",
    "%Y": r"\d{4}",
    "%y": r"\d\d",
    "%b": "[A-Za-z]{3}",
    "%B": "[A-Za-z]+",
}
_DAY_FORMATS = (
    *(
        separator.join(fields)
        for separator in "/-."
        for fields in (("%d", "%m", "%Y"), ("%m", "%d", "%Y"), ("%d", "%m", "%y"), ("%m", "%d", "%y"))
    ),
    *(
        "%y-%m-%d",
        "%y/%m/%d",
        "%Y.%m.%d",
        "%d %b %Y",
        "%d-%b-%Y",
        "%d-%b-%y",
        "%d %B %Y",
        "%b %d, %Y",
        "%B %d, %Y",
    ),
)


def all_readings(options: ReadOptions, *, may_have_decimal_commas: bool) -> list[Reading]:
    """In order of preference."""
    if options.decimal_separator:
        decimals = [_POINT if options.decimal_separator == "." else _COMMA]
    else:
        decimals = [_POINT, _COMMA] if may_have_decimal_commas else [_PLAIN_POINT, _POINT, _COMMA]
    return [INTEGER, *decimals, _TRUTH, *date_readings(options)]


def date_readings(options: ReadOptions) -> list[Reading]:
    if options.dateformat:
        return [*_formatted(options.dateformat, r".*\d.*", ""), _TIME, *_ISO]
    readings = [_TIME, *_ISO]
    for format in _DAY_FORMATS:
        if format not in ("%m.%d.%Y", "%m.%d.%y"):  # whoever writes dots puts the day first
            shape = re.sub("%.", lambda field: _FIELD_SHAPES[field[0]], format.replace(".", r"\."))
            readings += _formatted(format, shape, "date")
    return readings


def _formatted(format: str, shape: str, rivalry: str) -> list[Reading]:
    """Days in that format, then the same days with a time of day."""
    option = f"dateformat = {quote_text(format, 'duckdb')}"

    def parsed(*formats: str) -> str:
        return f"try_strptime({{}}, [{', '.join(quote_text(each, 'duckdb') for each in formats)}])"

    if re.search("%-?[HIcXT]", format):
        return [Reading("date", shape, parsed(format), rivalry, option)]
    with_clock = parsed(*(f"{format} {clock}" for clock in _CLOCK_FORMATS), format)
    return [
        Reading("date", shape, f"CAST({parsed(format)} AS DATE)", rivalry, option),
        Reading("date", rf"{shape}( {_CLOCK}( [AaPp][Mm])?)?", with_clock, rivalry and "moment", option),
    ]
