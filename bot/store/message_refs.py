"""Where the messages are that the bot edits later."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from bot.store.engines import upsert
from bot.store.prepared import Query, write
from bot.store.schema import bindings, message_refs

_FIND = Query(
    select(*message_refs.c["key", "channel", "message", "tag"]).where(
        message_refs.c.key.in_(bindparam("keys", expanding=True))
    )
)
_DELETE = delete(message_refs).where(message_refs.c.key == bindparam("gone"))


class MessageRef(NamedTuple):
    channel: int
    message: int
    tag: str = ""


class Refs:
    """One transaction's refs, which are read together and written together."""

    def __init__(self, connection: Connection, keys: Collection[str]) -> None:
        self._connection = connection
        self._keys = keys
        self._known: dict[str, MessageRef | None] | None = None
        self._changed: dict[str, dict[str, object] | None] = {}

    def find(self, key: str) -> MessageRef | None:
        return self._read().get(key)

    def swap(self, key: str, guild: int | None, ref: MessageRef | None) -> MessageRef | None:
        """Returns the one that it replaces."""
        known = self._read()
        old, known[key] = known.get(key), ref
        self._changed[key] = {"key": key, "guild": guild, **ref._asdict()} if ref else None
        return old

    def flush(self) -> None:
        connection, changed, self._changed = self._connection, self._changed, {}
        write(connection, _DELETE, [{"gone": key} for key, row in changed.items() if row is None])
        rows = [row for row in changed.values() if row is not None]
        write(connection, upsert(connection, message_refs), rows)

    def forget(self) -> None:
        self._known = None

    def _read(self) -> dict[str, MessageRef | None]:
        if self._known is None:
            found = _FIND.run(self._connection, keys=self._keys)
            self._known = {key: MessageRef(*ref) for key, *ref in found}
        return self._known


def forget_channel(connection: Connection, channel: int) -> None:
    """It has been deleted. Its campaign stays, to be bound somewhere else."""
    connection.execute(delete(message_refs).where(message_refs.c.key == board_key(channel)))
    connection.execute(delete(bindings).where(bindings.c.place == channel))


def board_key(channel: int) -> str:
    return f"board:{channel}"


def card_key(campaign: str, key: str) -> str:
    return f"card:{campaign}:{key}"


def story_tag(user: int, story: str) -> str:
    return f"{user} {story}" if story else ""


def story_in(tag: str) -> str:
    return tag.partition(" ")[2]


def forget_stories(connection: Connection, user: int) -> None:
    theirs = (
        message_refs.c.key > "card:",
        message_refs.c.key < "card;",
        message_refs.c.tag.startswith(f"{user} "),
    )
    connection.execute(update(message_refs).where(*theirs).values(tag=""))


def dm_key(user: int, name: str) -> str:
    return f"dm:{user}:{name}"


def forget_dms(connection: Connection, user: int) -> None:
    theirs = (message_refs.c.key > dm_key(user, ""), message_refs.c.key < dm_key(user, "~"))
    connection.execute(delete(message_refs).where(*theirs))
