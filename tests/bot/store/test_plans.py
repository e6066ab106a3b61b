"""No command may read other campaigns' rows, however many there are."""

import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from bot.store import schema
from tests.tables.fights import fight
from tests.tables.monkey import GROUPS, Monkey, commands

# What is owed is cleared as it is sent, and servers fall due rarely.
STAYS_SMALL = {"owed", "erasures"}
GROWS = {table.name for table in schema.metadata.sorted_tables} - STAYS_SMALL


@pytest.mark.sqlite
async def test_every_query_of_every_command_uses_an_index(table, tmp_path):
    statements = {}
    (tmp_path / "junk.json").write_text("{}")

    def record(connection, cursor, sql, parameters, context, many):
        statements[sql] = parameters[0] if many else parameters

    event.listen(Engine, "before_cursor_execute", record)
    try:
        await table.play(fight("freeform") + "gm: /campaign export")
        monkey = Monkey(table, "freeform", "plans")
        games = tuple({*GROUPS.values()} - {"track"})
        for name in commands(table):
            if not name.startswith((*games, "campaign import", "campaign create")):
                await monkey.command("gm", name, optional=0)
        await table.play("""
            ana: /roll dice:d20 show:sealed
            ana: /reveal
            ana: /undo
            gm in Elsewhere#hall: /campaign import file:*.json
            ana: /privacy
            ana: [Erase]
            ana: [Erase for good]
            wait 1 day
            gm in Elsewhere#hall: /campaign delete
            gm in Elsewhere#hall: [Delete]
        """)
    finally:
        event.remove(Engine, "before_cursor_execute", record)

    assert len(statements) > 40
    with closing(sqlite3.connect(tmp_path / "undercup.db")) as database:
        scans = {
            (step, sql)
            for sql, parameters in statements.items()
            for *_, step in database.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
            if (scanned := re.match(r"SCAN ([a-z_]+?)(_\d)?\b", step)) and scanned[1] in GROWS
        }
    assert scans == set()
