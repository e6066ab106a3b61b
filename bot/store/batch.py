"""One transaction's writes, gathered so that each table takes a single statement."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete, insert, select

from bot.store import schema
from bot.store.engines import upsert
from bot.store.loader import TableLoader
from bot.store.message_refs import Refs
from bot.store.prepared import Query, write
from rules.engine.records import UNDO_DEPTH
from rules.state.actor import Actor

_undo = schema.undo.c
_SAME_HISTORY = (_undo.channel == bindparam("where"), _undo.private == bindparam("hidden"))
_TRIM_UNDO = delete(schema.undo).where(
    *_SAME_HISTORY,
    _undo.id
    <= select(_undo.id)
    .where(*_SAME_HISTORY)
    .order_by(_undo.id.desc())
    .offset(UNDO_DEPTH)
    .limit(1)
    .correlate(None)
    .scalar_subquery(),
)
_DELETE_DOCUMENT = delete(schema.documents).where(
    schema.documents.c.campaign == bindparam("of"), schema.documents.c.key == bindparam("gone")
)
_CLEAR_OWED = delete(schema.owed).where(
    schema.owed.c.action == bindparam("of"), schema.owed.c.number == bindparam("sent")
)
_DONE = Query(
    select(schema.journal.c.action, schema.journal.c.interaction).where(
        schema.journal.c.action.in_(bindparam("actions", expanding=True))
    )
)
_APPEND = {t: insert(t) for t in (schema.journal, schema.undo, schema.secrets, schema.owed)}


class Batch:
    def __init__(
        self,
        connection: Connection,
        actors: Sequence[Actor],
        actions: Sequence[int],
        refs: Sequence[str] = (),
    ) -> None:
        self.connection = connection
        self.loader = TableLoader(connection, actors)
        self.refs = Refs(connection, refs)
        self.done: dict[int, int] = dict(_DONE.run(connection, actions=actions))
        """The interaction that has already taken each of these actions."""
        self._rows: defaultdict[Table, list[dict[str, Any]]] = defaultdict(list)
        self._documents: dict[tuple[str, str], dict[str, Any] | None] = {}
        self._cleared: list[dict[str, int]] = []

    def add(self, table: Table, row: dict[str, Any]) -> None:
        """Append a row or, in a table of settings, replace the one with its key."""
        self._rows[table].append(row)

    def put_document(self, campaign: str, key: str, row: dict[str, Any] | None) -> None:
        self._documents[campaign, key] = row

    def clear_owed(self, action: int, number: int) -> None:
        self._cleared.append({"of": action, "sent": number})

    def flush(self) -> None:
        connection = self.connection
        rows, documents, cleared = self._rows, self._documents, self._cleared
        self._rows, self._documents, self._cleared = defaultdict(list), {}, []
        gone = [{"of": c, "gone": key} for (c, key), row in documents.items() if row is None]
        write(connection, _DELETE_DOCUMENT, gone)
        changed = [row for row in documents.values() if row is not None]
        write(connection, upsert(connection, schema.documents), changed)
        for table, added in rows.items():
            statement = _APPEND[table] if table in _APPEND else upsert(connection, table)
            write(connection, statement, added)
        # Private actions have a history of their own, or they would shorten the players' one.
        histories = {(row["channel"], row["private"]) for row in rows.get(schema.undo, ())}
        write(connection, _TRIM_UNDO, [{"where": c, "hidden": p} for c, p in histories])
        write(connection, _CLEAR_OWED, cleared)
        self.refs.flush()

    def direct(self) -> Connection:
        """For SQL of one's own: earlier writes are in, and later moves will read afresh."""
        self.flush()
        self.loader.forget()
        self.refs.forget()
        return self.connection
