"""The interactive prompt."""

import os
import re
import sys
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.styles import Style
from sqlglot import TokenType, tokenize
from sqlglot.errors import TokenError

from minesql.cli.progress import showing_progress
from minesql.cli.reporting import tell, tell_failure
from minesql.cli.words import MineLexer, NameCompleter
from minesql.connection import Connection
from minesql.display.text import print_result
from minesql.errors import Error, StatementError
from minesql.language.fragment import Fragment
from minesql.language.secrets import is_known_statement, with_secrets_marked

_GREETING = "End a statement with ; to run it. Tab completes, Ctrl-D leaves, help says more."
_HELP = """\
MINE RULES OF product              or ITEMSETS, SEQUENCES, SEQUENTIAL RULES, DEVIATIONS, NEGATIVE PATTERNS
FROM 'sales.csv'                   a table, a join or a file
GROUP BY basket_id                 what makes a basket
HAVING n >= 30 AND lift > 1        which patterns to keep
ORDER BY lift DESC LIMIT 20;

Any other SQL goes to the database as it is.
Ctrl-C cancels a statement. Up and Ctrl-R find earlier ones. Alt-Enter runs one that has no ;."""
_COMMAND = re.compile(r"\s*[.\\]?(help|exit|quit|q)\s*;?\s*", re.IGNORECASE)
# The terminal's own colours suit both its light and its dark theme.
_STYLE = Style.from_dict(
    {
        "prompt": "bold",
        "pygments.keyword": "ansiblue bold",
        "pygments.literal.string": "ansigreen",
        "pygments.literal.number": "ansimagenta",
        "pygments.comment": "ansibrightblack",
    }
)


def run_prompt(connection: Connection) -> None:
    dialect = connection.engine.dialect
    completer = NameCompleter(connection)
    session: PromptSession[str] = PromptSession(
        [("class:prompt", "minesql> ")],
        prompt_continuation="     ... ",
        multiline=True,
        history=_history(dialect),
        completer=completer,
        complete_while_typing=False,
        lexer=PygmentsLexer(MineLexer),
        style=_STYLE,
        include_default_pygments_style=False,
        key_bindings=_keys(dialect),
    )
    print(_GREETING)
    while True:
        try:
            script = session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if command := _COMMAND.fullmatch(script):
            if command[1].lower() != "help":
                return
            print(_HELP)
        elif script.strip():
            _run(connection, script)
            completer.forget_tables()


def is_complete(text: str, dialect: str) -> bool:
    """Whether Enter should run the text: it ends in a semicolon that is in no string or comment."""
    if not text.strip() or _COMMAND.fullmatch(text):
        return True
    try:
        tokens = tokenize(text, read=dialect)
    except (TokenError, ValueError):  # a quote or a comment is still open
        return False
    return bool(tokens) and tokens[-1].token_type == TokenType.SEMICOLON


def _run(connection: Connection, script: str) -> None:
    try:
        with showing_progress(connection):
            result = connection.sql(script)
        with result:
            print_result(result, sys.stdout)
    except (Error, OSError) as failure:
        tell_failure(failure)
    except KeyboardInterrupt as interruption:
        tell("\n".join(["\nCancelled.", *getattr(interruption, "__notes__", ())]))


def _keys(dialect: str) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def run_or_continue(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
        elif is_complete(buffer.text, dialect):
            buffer.validate_and_handle()
        else:
            buffer.newline(copy_margin=False)

    return keys


class PrivateHistory(FileHistory):
    """Its file gets only what is known to be safe. Until the prompt ends, Up recalls everything."""

    def __init__(self, path: Path, dialect: str) -> None:
        super().__init__(path)
        self._dialect = dialect

    def store_string(self, string: str) -> None:
        try:
            script = with_secrets_marked(Fragment.of(string, self._dialect))
        except StatementError:  # nothing tells where its quotes end
            return
        if script and all(is_known_statement(statement) for statement in script.split(";") if statement):
            super().store_string(script.shown)


def _history(dialect: str) -> History:
    try:
        path = Path(os.environ.get("MINESQL_HISTORY") or Path.home() / ".minesql_history")
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    except (OSError, RuntimeError) as failure:
        tell(f"Notice: the history won't be saved. {failure}")
        return InMemoryHistory()
    return PrivateHistory(path, dialect)
