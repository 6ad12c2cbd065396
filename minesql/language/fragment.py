"""A run of tokens that remembers its place in the text, so that errors can point at it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import sqlglot
from sqlglot import TokenType, exp
from sqlglot.errors import ParseError, TokenError

from minesql.errors import StatementError

MAX_NESTING = 32
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SHOWN_AROUND_ERROR = 60


class Token(NamedTuple):
    word: str  # upper case for a bare word or symbol; empty for a string or a quoted name
    value: str
    type: TokenType
    start: int
    end: int
    depth: int  # a bracket has the depth of what surrounds it
    stand_in: str | None = None  # what is shown in place of a parameter's value or a secret

    @property
    def is_name(self) -> bool:
        return self.type == TokenType.IDENTIFIER or self.word.isidentifier()


def error_at(text: str, position: int, message: str) -> StatementError:
    """An error that shows the line with a caret under `position`."""
    line_start = text.rfind("\n", 0, position) + 1
    first = max(line_start, position - _SHOWN_AROUND_ERROR)
    shown = text[first : position + _SHOWN_AROUND_ERROR].split("\n")[0].replace("\t", " ")
    label = f"LINE {text.count(chr(10), 0, position) + 1}: {'...' if first > line_start else ''}"
    return StatementError(f"{message}\n\n{label}{shown}\n{' ' * (len(label) + position - first)}^")


@dataclass(frozen=True)
class Fragment:
    script: str
    tokens: tuple[Token, ...]
    dialect: str
    start: int  # where an error points when there are no tokens

    @classmethod
    def of(cls, script: str, dialect: str) -> Fragment:
        return cls(script, tuple(_tokenize(script, dialect)), dialect, 0)

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, span: slice) -> Fragment:
        first = span.indices(len(self))[0]
        if first < len(self):
            start = self.tokens[first].start
        else:
            start = self.tokens[-1].end if self.tokens else self.start
        return replace(self, tokens=self.tokens[span], start=start)

    @property
    def text(self) -> str:
        return self.script[self.tokens[0].start : self.tokens[-1].end] if self.tokens else ""

    @property
    def shown(self) -> str:
        """The text as it may be kept or published: with stand-ins for secrets, and without comments."""
        pieces = []
        for earlier, token in zip((None, *self.tokens), self.tokens, strict=False):
            if earlier and token.stand_in and token.stand_in == earlier.stand_in:
                continue
            gap = self.script[earlier.end : token.start] if earlier else ""
            if gap.strip():
                gap = "\n" if "\n" in gap else " "
            pieces += [gap, token.stand_in or self.script[token.start : token.end]]
        return "".join(pieces)

    def spliced(self, first: int, end: int, text: str) -> Fragment:
        """A new script, with `text` for the tokens from `first` up to `end`. The rest keep stand-ins."""
        head = self.script[self.tokens[0].start : self.tokens[first].start]
        tail = self.script[self.tokens[end - 1].end : self.tokens[-1].end]
        new = Fragment.of(head + text + tail, self.dialect)
        added = new.tokens[first : len(new) - (len(self) - end)]
        marked = zip(new.tokens, (*self.tokens[:first], *added, *self.tokens[end:]), strict=True)
        return replace(new, tokens=tuple(token._replace(stand_in=old.stand_in) for token, old in marked))

    def word(self, index: int) -> str:
        return self.tokens[index].word if 0 <= index < len(self) else ""

    def has_words(self, index: int, *words: str) -> bool:
        return all(self.word(index + offset) == word for offset, word in enumerate(words))

    def error(self, message: str) -> StatementError:
        return error_at(self.script, self.start, message)

    def outermost(self) -> list[int]:
        """The indexes of the tokens that stand in no bracket opened within this fragment."""
        return [index for index, token in enumerate(self.tokens) if token.depth == self.tokens[0].depth]

    def split(self, separator: str = ",") -> list[Fragment]:
        cuts = [index for index in self.outermost() if self.word(index) == separator]
        return [self[first + 1 : last] for first, last in zip([-1, *cuts], [*cuts, len(self)], strict=True)]

    def listed(self, what: str) -> list[Fragment]:
        """The entries of a comma-separated list, which may end in a comma."""
        entries = self.split()
        if len(entries) > 1 and not entries[-1]:
            entries.pop()
        return [entry.required(what) for entry in entries]

    def required(self, what: str) -> Fragment:
        if not self:
            raise self.error(f"Expected {what} here.")
        return self

    def inside_parentheses(self) -> Fragment | None:
        """What stands between the parentheses, if one pair encloses the whole fragment."""
        return self[1:-1] if self.word(0) == "(" and self.outermost() == [0, len(self) - 1] else None

    def leading_name(self) -> Fragment:
        """The first token and those that dots join to it, as in catalog.schema.table."""
        length = 1
        while self.word(length) == ".":
            length += 2
        return self[:length]

    def number(self) -> float | None:
        """The value, if the fragment is one number. A negative parameter comes in parentheses."""
        try:
            return float((self.inside_parentheses() or self).text)
        except ValueError:
            return None

    def without_alias(self) -> tuple[Fragment, str | None]:
        if len(self) > 2 and self.word(len(self) - 2) == "AS" and self.tokens[-1].is_name:
            return self[:-2], self.tokens[-1].value
        return self, None

    def parse(self, dialect: str = "duckdb", *, prefix: str = "") -> exp.Expr:
        """The syntax tree of `prefix` followed by this fragment."""
        text = self.required("an expression").text
        try:
            return sqlglot.parse_one(prefix + text, read=dialect)
        except ParseError as failure:
            raise self._syntax_error(failure, prefix) from None
        except RecursionError:
            raise self.error("This expression is nested too deeply. Simplify it.") from None
        except (TokenError, ValueError, TypeError, IndexError, AttributeError, KeyError):
            # sqlglot builds some functions before it has checked their arguments.
            raise self.error("This isn't a valid SQL expression.") from None

    def _syntax_error(self, failure: ParseError, prefix: str) -> StatementError:
        detail = failure.errors[0] if failure.errors else {}
        near = detail.get("highlight") or ""
        lines = (prefix + self.text).split("\n")[: (detail.get("line") or 1) - 1]
        offset = sum(len(line) + 1 for line in lines) + (detail.get("col") or 0) - len(near) - len(prefix)
        message = f"Syntax error near {near}." if near else "Syntax error."
        return error_at(self.script, self.start + min(max(offset, 0), len(self.text)), message)


def _tokenize(script: str, dialect: str) -> Iterator[Token]:
    # sqlglot folds all that follows a leading EXPLAIN or SHOW into one string. With a comma in front and
    # for each semicolon, no word leads. Values are cut from the true text, or differ only in that comma.
    try:
        found = sqlglot.tokenize("," + script.replace(";", ","), read=dialect)[1:]
    except (TokenError, ValueError):
        raise StatementError("A quote or a comment is opened and never closed.") from None
    opened: list[Token] = []
    for raw in found:
        start, end = raw.start - 1, raw.end
        written = script[start:end]
        if raw.token_type == TokenType.IDENTIFIER:
            word, value = "", written[1:-1].replace(written[-1] * 2, written[-1])
        elif raw.token_type.name.endswith("STRING") and not written.isidentifier():
            word, value = "", written
        else:
            word, value = (raw.text if len(written) > 1 else written).upper(), written
        if word in _CLOSERS.values() and (not opened or _CLOSERS[opened.pop().word] != word):
            raise error_at(script, start, f"This {word} closes nothing.")
        token = Token(word, value, raw.token_type, start, end, len(opened))
        if word in _CLOSERS:
            opened.append(token)
        yield token
    if opened:
        raise error_at(script, opened[-1].start, f"This {opened[-1].word} is never closed.")
