"""The ways in which a column of text may be read as numbers, truth values, dates or times."""

import re
from typing import Literal, NamedTuple

from sqlglot import exp

from minesql.files.options import ReadOptions


class Reading(NamedTuple):
    kind: Literal["number", "truth value", "date"]
    shape: str  # a regular expression, for both Python and DuckDB, that every value must match
    conversion: str  # SQL that gives NULL on failure, with {} for the text
    rivalry: str = ""  # two readings with the same rivalry may both fit, and yet disagree
    option: str = ""  # what the user would say to choose it

    def sql(self, text: str) -> str:
        return self.conversion.replace("{}", text)


def _double(text: str) -> str:
    return f"nullif(TRY_CAST({text} AS DOUBLE), 'NaN')"  # pandas and NumPy write NaN for a missing value


# As an integer, 007 would be merged with 7.
INTEGER = Reading("number", r"0|-?[1-9]\d*", "TRY_CAST({} AS BIGINT)")
EMPTY = Reading("number", "", "NULL")  # which compares with a value of any type

_WHOLE = r"(0|[1-9]\d{0,14})"  # longer ones are codes, which a DOUBLE would merge
_EXPONENT = r"([eE][-+]?\d+)?"
_PLAIN = rf"[-+]?({_WHOLE}(\.\d*)?|\.\d+){_EXPONENT}"
_GROUPED = rf"{_PLAIN}|[-+]?([1-9]\d{{0,2}}(,\d{{3}})+(\.\d+)?|(?i:inf|infinity))"
_EUROPEAN = rf"[-+]?({_WHOLE}(,\d+)?{_EXPONENT}|[1-9]\d{{0,2}}([. ]\d{{3}})+(,\d+)?)"
_PLAIN_POINT = Reading("number", _PLAIN, _double("{}"))
_POINT = Reading("number", _GROUPED, _double("replace({}, ',', '')"), "number", "decimal_separator = '.'")
_UNGROUPED = _double("translate({}, ',. ', '.')")
_COMMA = Reading("number", _EUROPEAN, _UNGROUPED, "number", "decimal_separator = ','")
_TRUTH = Reading("truth value", "(?i:true|false)", "TRY_CAST({} AS BOOLEAN)")

_CLOCK = r"\d\d?:\d\d(:\d\d(\.\d+)?)?"
_CLOCK_FORMATS = ("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M:%S %p", "%I:%M %p")
_ISO_DAY = r"\d{4}[-/]\d\d?[-/]\d\d?"
_STANDARD = (
    # A spreadsheet holds a time of day as a moment of its day zero.
    Reading("date", rf"(1899-12-31 )?{_CLOCK}", "TRY_CAST({} AS TIME)"),
    Reading("date", rf"{_CLOCK} [AaPp][Mm]", f"CAST(try_strptime({{}}, {list(_CLOCK_FORMATS)}) AS TIME)"),
    Reading("date", rf"{_ISO_DAY}( 00:00:00)?", "TRY_CAST({} AS DATE)"),
    Reading("date", rf"{_ISO_DAY}([ T]{_CLOCK})?", "TRY_CAST({} AS TIMESTAMP)"),
    Reading("date", rf"{_ISO_DAY}[ T]{_CLOCK} ?(Z|UTC|[-+]\d\d(:?\d\d)?)", "TRY_CAST({} AS TIMESTAMPTZ)"),
)
_FIELD_SHAPES = {"%d": r"\d\d?", "%m": r"\d\d?", "%Y": r"\d{4}", "%y": r"\d\d", "%b": r"\w{3}", "%B": r"\w+"}
_DAY_FORMATS = (
    *"%d/%m/%Y %m/%d/%Y %d/%m/%y %m/%d/%y %d-%m-%Y %m-%d-%Y %d-%m-%y %m-%d-%y".split(),
    *("%d.%m.%Y", "%d.%m.%y"),  # whoever writes dots puts the day first
    *("%y-%m-%d", "%y/%m/%d", "%Y.%m.%d"),
    *("%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"),
)


def all_readings(options: ReadOptions, delim: str) -> list[Reading]:
    """In order of preference."""
    possible = [_POINT, _COMMA] if delim == ";" else [_PLAIN_POINT, _POINT, _COMMA]
    decimals = {".": [_POINT], ",": [_COMMA]}.get(options.decimal_separator or "", possible)
    return [INTEGER, *decimals, _TRUTH, *date_readings(options)]


def date_readings(options: ReadOptions) -> list[Reading]:
    if options.dateformat:
        return [*_formatted(options.dateformat, r".*\d.*", ""), *_STANDARD]
    readings = [*_STANDARD, _formatted("%Y-%m-%d", _ISO_DAY, "")[1]]  # the last for AM and PM
    for format in _DAY_FORMATS:
        shape = re.sub("%.", lambda field: _FIELD_SHAPES[field[0]], format.replace(".", r"\."))
        readings += _formatted(format, shape, "date")
    return readings


def _formatted(format: str, shape: str, rivalry: str) -> list[Reading]:
    """Days in that format, then the same days with a time of day."""
    option = f"dateformat = '{format}'"

    def parsed(*formats: str) -> str:
        return f"try_strptime({{}}, [{', '.join(exp.Literal.string(each).sql() for each in formats)}])"

    if re.search("%-?[HIcXT]", format):
        return [Reading("date", shape, parsed(format), rivalry, option)]
    with_clock = parsed(*(f"{format} {clock}" for clock in _CLOCK_FORMATS), format)
    return [
        Reading("date", shape, f"CAST({parsed(format)} AS DATE)", rivalry, option),
        Reading("date", rf"{shape}( {_CLOCK}( [AaPp][Mm])?)?", with_clock, rivalry and "moment", option),
    ]
