"""Where the messages are that the bot edits later."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from bot.store.engines import upsert
from bot.store.schema import bindings, slots


class Slot(NamedTuple):
    channel: int
    message: int
    tag: str = ""


def find_slot(connection: Connection, key: str) -> Slot | None:
    query = select(slots.c.channel, slots.c.message, slots.c.tag).where(slots.c.key == key)
    row = connection.execute(query).first()
    return Slot(*row) if row else None


def put_slot(connection: Connection, key: str, guild: int | None, slot: Slot | None) -> None:
    if slot is None:
        connection.execute(delete(slots).where(slots.c.key == key))
    else:
        connection.execute(upsert(connection, slots), {"key": key, "guild": guild} | slot._asdict())


def swap_slot(connection: Connection, key: str, guild: int | None, slot: Slot) -> Slot | None:
    """Returns the one that it replaces."""
    old = find_slot(connection, key)
    put_slot(connection, key, guild, slot)
    return old


def forget_channel(connection: Connection, channel: int) -> None:
    """It has been deleted. Its campaign stays, to be bound somewhere else."""
    connection.execute(delete(slots).where(slots.c.key == board_key(channel)))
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
    theirs = (slots.c.key > "card:", slots.c.key < "card;", slots.c.tag.startswith(f"{user} "))
    connection.execute(update(slots).where(*theirs).values(tag=""))


def dm_key(user: int, name: str) -> str:
    return f"dm:{user}:{name}"


def forget_dms(connection: Connection, user: int) -> None:
    theirs = (slots.c.key > dm_key(user, ""), slots.c.key < dm_key(user, "~"))
    connection.execute(delete(slots).where(*theirs))
