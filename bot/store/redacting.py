"""Taking one person out of one campaign's rows."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, delete, or_, select, update

from bot.store.loader import BODIES
from bot.store.prepared import write
from bot.store.schema import documents, journal, long_calls, message_refs, owed, secrets, undo
from rules.errors import RuleError
from rules.state.documents import SCHEMA, Document, load
from rules.state.redaction import Redaction

_BITE = 500
_FALLEN_AT_ONCE = 50
_PC_ID = re.compile(r'"(pc\.\d+)"')
_row = journal.c
_ENTRIES = select(_row.id, _row.line, _row.chronicle, _row.user, _row.faces, _row.dice, _row.story)
_DELETE_ENTRY = delete(journal).where(_row.id == bindparam("row"))
_UPDATE_ENTRY = update(journal).where(_row.id == bindparam("row"))
_THAT = documents.c.campaign == bindparam("of"), documents.c.key == bindparam("named")
_DELETE_DOCUMENT, _UPDATE_DOCUMENT = (
    delete(documents).where(*_THAT),
    update(documents).where(*_THAT),
)

Release = Callable[[Document], Document | None]


class Redactor:
    def __init__(self, guild: int, campaign: str, redaction: Redaction) -> None:
        self._guild, self._campaign, self._redaction = guild, campaign, redaction
        self._id, self._tag = str(redaction.user), f'"{redaction.tag}"'
        self._characters = {id for id, _ in redaction.theirs}
        self._ours = journal.c.guild == guild, journal.c.campaign == campaign

    def log(self, connection: Connection, after: int) -> int | None:
        """One bite of it, so that other tables need not wait. Returns where it got to."""
        query = _ENTRIES.where(*self._ours, _row.id > after).order_by(_row.id)
        rows = connection.execute(query.limit(_BITE)).all()
        changed, blank = [], []
        for id, line, chronicle, user, faces, dice, story in rows:
            own = user == self._redaction.user
            if not (own or self._marked(f"{line}{chronicle}")):
                continue
            line, chronicle = (self._sentence(one, own, dice) for one in (line, chronicle))
            if own and not (line or chronicle):
                blank.append({"row": id})
                continue
            if own:
                user, faces, dice, story = 0, None, None, None
            told = {"line": line, "chronicle": chronicle or None, "story": story}
            changed.append({"row": id, "user": user, "faces": faces, "dice": dice} | told)
        write(connection, _DELETE_ENTRY, blank)
        write(connection, _UPDATE_ENTRY, changed)
        return rows[-1].id if rows else None

    def others_fallen(self, connection: Connection, after: str) -> str | None:
        """One bite, as with the log. There is no limit to them, and no later step needs them."""
        query = BODIES.where(
            documents.c.campaign == self._campaign,
            documents.c.key > max(after, "character:"),
            documents.c.key < "character;",
            ~documents.c.live,
        )
        rows = connection.execute(query.order_by(documents.c.key).limit(_FALLEN_AT_ONCE)).all()
        self._documents(connection, [row for row in rows if self._id not in row.body], lambda d: d)
        return rows[-1].key if rows else None

    def documents(self, connection: Connection, release: Release) -> int:
        """Returns how many name them and cannot be read."""
        rows = connection.execute(BODIES.where(documents.c.campaign == self._campaign))
        return self._documents(connection, rows, release)

    def _documents(self, connection: Connection, rows: Iterable[Any], release: Release) -> int:
        damaged, gone, changed = 0, [], []
        for key, schema, body in rows:
            if not self._marked(body):
                continue
            try:
                document = release(load(key, schema, body))
            except (ValueError, KeyError, RuleError):
                damaged += self._id in body
                continue
            that = {"of": self._campaign, "named": key}
            if document is None:
                gone.append(that)
            else:
                body = self._redacted(document.model_dump_json())
                changed.append(that | {"schema": SCHEMA, "body": body})
        write(connection, _DELETE_DOCUMENT, gone)
        write(connection, _UPDATE_DOCUMENT, changed)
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

    def secrets(self, connection: Connection, gone: Collection[str]) -> None:
        """A roll that another's character hangs on outlives its roller, even if it was undone."""
        here, theirs = (
            secrets.c.campaign == self._campaign,
            secrets.c.roller == self._redaction.user,
        )
        in_use = select(documents.c.key).where(
            documents.c.campaign == self._campaign, documents.c.body.contains(secrets.c.id)
        )
        living = {id for id, _ in self._redaction.theirs | self._redaction.others}.difference(gone)
        fates = tuple(f"{self._campaign}-{id.removeprefix('pc.')}-" for id in living)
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
        if self._id in stored or self._tag in stored:
            return True
        return not self._characters.isdisjoint(_PC_ID.findall(stored))

    def _redacted(self, stored: str) -> str:
        return _json(self._redaction.applied(json.loads(stored)))

    def _sentence(self, stored: str | None, own: bool, dice: str | None) -> str:
        if not (stored and own):
            return self._redacted(stored) if stored else ""
        data = self._redaction.authored(json.loads(stored), personal=dice is not None)
        return "" if data == "" else _json(data)


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
