"""Reads files as people save them."""

from minesql.engines.workspace import Workspace
from minesql.language.fragment import Fragment
from minesql.language.statement import Statement


def open_files(statement: Statement, work: Workspace) -> Statement:
    return statement


def open_readers(sql: Fragment, work: Workspace) -> Fragment:
    return sql
