"""Private cards that missed their moment, and wait whole in `/waiting`."""

from sqlalchemy import Connection, select

from bot.cards.outgoing import Outgoing
from bot.delivery.outbox import Owed
from bot.delivery.stored import stored, unstored
from bot.store.schema import slots
from bot.store.slots import Slot, dm_key, put_slot

MOST_AT_ONCE = 4


def hold(connection: Connection, item: Owed) -> None:
    """As it was saved, so with no hidden faces."""
    message = item.message
    key = f"{_prefix(message.user, message.channel)}{item.at:.3f}:{item.nonce}"
    put_slot(connection, key, item.guild, Slot(message.channel, 0, stored(message)))


def held_for(connection: Connection, user: int, channel: int) -> dict[str, Outgoing]:
    """The oldest few, by their slots' keys."""
    prefix = _prefix(user, channel)
    query = select(slots.c.key, slots.c.tag).where(slots.c.key > prefix, slots.c.key < f"{prefix}~")
    rows = connection.execute(query.order_by(slots.c.key).limit(MOST_AT_ONCE))
    return {key: unstored(tag) for key, tag in rows}


def _prefix(user: int, channel: int) -> str:
    return dm_key(user, f"held:{channel}:")
