"""Where the messages are that the bot edits later."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from bot.store.engines import upsert
from bot.store.prepared import Query, write
from bot.store.schema import bindings, message_refs

_FIND = Query(
    select(message_refs.c.channel, message_refs.c.message, message_refs.c.tag).where(
        message_refs.c.key.in_(bindparam("keys", expanding=True))
    )
)
_DELETE = delete(message_refs).where(message_refs.c.key == bindparam("gone"))


class MessageRef(NamedTuple):
    channel: int
    message: int
    tag: str = ""


def find_ref(connection: Connection, key: str) -> MessageRef | None:
    return next((MessageRef(*row) for row in _FIND.run(connection, keys=[key])), None)


def put_ref(connection: Connection, key: str, guild: int | None, ref: MessageRef | None) -> None:
    if ref is None:
        write(connection, _DELETE, [{"gone": key}])
    else:
        row = {"key": key, "guild": guild} | ref._asdict()
        write(connection, upsert(connection, message_refs), [row])


def swap_ref(
    connection: Connection, key: str, guild: int | None, ref: MessageRef
) -> MessageRef | None:
    """Returns the one that it replaces."""
    old = find_ref(connection, key)
    put_ref(connection, key, guild, ref)
    return old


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
