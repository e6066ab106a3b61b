"""Private cards that missed their moment, and wait whole in `/waiting`."""

from sqlalchemy import Connection, select

from bot.cards.outgoing import Outgoing
from bot.delivery.outbox import Owed
from bot.delivery.stored import stored, unstored
from bot.store.message_refs import MessageRef, dm_key
from bot.store.schema import message_refs
from bot.store.store import Store

MOST_AT_ONCE = 4


async def hold(store: Store, item: Owed) -> None:
    """As it was saved, so with no hidden faces."""
    message = item.message
    key = f"{_prefix(message.user, message.channel)}{item.at:.3f}:{item.nonce}"
    await store.swap_ref(key, item.guild, MessageRef(message.channel, 0, stored(message)))


def held_for(connection: Connection, user: int, channel: int) -> dict[str, Outgoing]:
    """The oldest few, by their keys."""
    prefix = _prefix(user, channel)
    query = select(message_refs.c.key, message_refs.c.tag).where(
        message_refs.c.key > prefix, message_refs.c.key < f"{prefix}~"
    )
    rows = connection.execute(query.order_by(message_refs.c.key).limit(MOST_AT_ONCE))
    return {key: unstored(tag) for key, tag in rows}


def _prefix(user: int, channel: int) -> str:
    return dm_key(user, f"held:{channel}:")
