"""Taking one person out of one campaign's rows."""

import json
from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import Connection, bindparam, delete, or_, select, update

from bot.store.schema import documents, journal, long_calls, message_refs, owed, secrets, undo
from rules.errors import RuleError
from rules.state.character import Character
from rules.state.documents import SCHEMA, Document, load
from rules.state.redaction import Redaction

_BITE = 500
_THEIR_OWN = ("faces", "dice", "story")


class Redactor:
    def __init__(self, guild: int, campaign: str, redaction: Redaction) -> None:
        self._guild, self._campaign, self._redaction = guild, campaign, redaction
        self._id = str(redaction.user)
        self._ours = journal.c.guild == guild, journal.c.campaign == campaign
        self._marks = [self._id, f'"{redaction.tag}"', *(f'"{id}"' for id, _ in redaction.theirs)]

    def log(self, connection: Connection, after: int) -> int | None:
        """One bite of it, so that other tables need not wait. Returns where it got to."""
        query = select(journal).where(*self._ours, journal.c.id > after).order_by(journal.c.id)
        rows = connection.execute(query.limit(_BITE)).all()
        changed, blank = [], []
        for row in rows:
            own = row.user == self._redaction.user
            if not (own or self._marked(f"{row.line}{row.chronicle}")):
                continue
            line, chronicle = (self._sentence(one, own, row) for one in (row.line, row.chronicle))
            columns = {"row": row.id, "line": line, "chronicle": chronicle or None}
            if own and not (line or chronicle):
                blank.append(row.id)
            elif own:
                changed.append(columns | dict.fromkeys(_THEIR_OWN) | {"user": 0})
            else:
                changed.append(columns | {key: getattr(row, key) for key in (*_THEIR_OWN, "user")})
        if blank:
            connection.execute(delete(journal).where(journal.c.id.in_(blank)))
        if changed:
            connection.execute(update(journal).where(journal.c.id == bindparam("row")), changed)
        return rows[-1].id if rows else None

    def documents(
        self, connection: Connection, release: Callable[[Document], Document | None]
    ) -> int:
        """Returns how many name them and cannot be read."""
        damaged, here = 0, documents.c.campaign == self._campaign
        for row in connection.execute(select(documents).where(here)).all():
            if not self._marked(row.body):
                continue
            try:
                document = release(load(row.key, row.schema, row.body))
            except (ValueError, KeyError, RuleError):
                damaged += self._id in row.body
                continue
            that = here, documents.c.key == row.key
            if document is None:
                connection.execute(delete(documents).where(*that))
            else:
                body = self._redacted(document.model_dump_json())
                connection.execute(update(documents).where(*that).values(schema=SCHEMA, body=body))
        return damaged

    def undo(self, connection: Connection, changed: Collection[str]) -> None:
        """An action that holds something of theirs goes, with those that lie under it."""
        here, newest = undo.c.campaign == self._campaign, {}
        for row in connection.execute(select(undo).where(here).order_by(undo.c.id)).all():
            images = json.loads(row.images)
            held = "".join([row.line, *(image[2] for _, image in images.values() if image)])
            if row.user == self._redaction.user or self._marked(held) or images.keys() & changed:
                newest[row.channel] = row.id
        for channel, id in newest.items():
            connection.execute(delete(undo).where(here, undo.c.channel == channel, undo.c.id <= id))

    def secrets(self, connection: Connection, living: Collection[Character]) -> None:
        """A roll that another's character hangs on outlives its roller, even if it was undone."""
        here, theirs = (
            secrets.c.campaign == self._campaign,
            secrets.c.roller == self._redaction.user,
        )
        in_use = select(documents.c.key).where(
            documents.c.campaign == self._campaign, documents.c.body.contains(secrets.c.id)
        )
        fates = tuple(f"{self._campaign}-{who.id.removeprefix('pc.')}-" for who in living)
        ids = connection.scalars(select(secrets.c.id).where(here, theirs, secrets.c.is_fate))
        kept = or_(in_use.exists(), secrets.c.id.in_([id for id in ids if id.startswith(fates)]))
        connection.execute(update(secrets).where(here, theirs, kept).values(roller=0))
        made = here, secrets.c.is_fate, secrets.c.label == self._redaction.tag
        connection.execute(update(secrets).where(*made).values(label=""))

    def messages(self, connection: Connection) -> None:
        """Those that are still owed, those held for `/waiting`, and the calls behind buttons."""
        for row in connection.execute(select(owed).where(owed.c.campaign == self._campaign)).all():
            that = owed.c.action == row.action, owed.c.number == row.number
            self._message(connection, owed.c.parcel, row.parcel, *that)
        channels = select(journal.c.channel).where(*self._ours)
        held = select(message_refs.c.key, message_refs.c.tag).where(
            message_refs.c.key > "dm:",
            message_refs.c.key < "dm;",
            message_refs.c.guild == self._guild,
            message_refs.c.key.contains(":held:"),
            message_refs.c.channel.in_(channels),
        )
        for key, body in connection.execute(held).all():
            self._message(connection, message_refs.c.tag, body, message_refs.c.key == key)
        calls = select(long_calls.c.id, long_calls.c.body).where(long_calls.c.guild == self._guild)
        for id, body in connection.execute(calls).all():
            if self._id in body or self._calls_on_them(body):
                connection.execute(delete(long_calls).where(long_calls.c.id == id))

    def _message(self, connection: Connection, column: Any, body: str, *that: Any) -> None:
        if not self._marked(body):
            return
        try:
            body = self._redacted(body)
        except ValueError:
            body = self._id
        # What is left is a message for them, a button that acts on them, or one past reading.
        theirs = self._id in body or self._calls_on_them(body.replace('\\"', '"'))
        change = delete(column.table) if theirs else update(column.table).values({column: body})
        connection.execute(change.where(*that))

    def _calls_on_them(self, call: str) -> bool:
        """It acts on a character of theirs, and holds the name."""
        theirs = ((_json(id), _json(name)) for id, name in self._redaction.theirs)
        return any(name in call or (id in call and name[1:-1] in call) for id, name in theirs)

    def _marked(self, stored: str) -> bool:
        """Whether JSON may hold something of theirs: their id, their tag or a character's id."""
        return any(mark in stored for mark in self._marks)

    def _redacted(self, stored: str) -> str:
        return _json(self._redaction.applied(json.loads(stored)))

    def _sentence(self, stored: str | None, own: bool, row: Any) -> str:
        if not (stored and own):
            return self._redacted(stored) if stored else ""
        data = self._redaction.authored(json.loads(stored), personal=row.dice is not None)
        return "" if data == "" else _json(data)


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
