"""Deleting a campaign's or a server's data for good, now or when it falls due."""

import math
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, delete, select

from bot.store import schema
from bot.store.engines import upsert
from bot.store.schema import erasures, journal

if TYPE_CHECKING:
    from bot.store.store import Store

WHOLE_SERVER = ""
NEVER = math.inf
GRACE = 30 * 24 * 3600
AT_ONCE = 0.0
_BITE = 1000


def erase(connection: Connection, guild: int, campaign: str) -> None:
    """One campaign, or with `WHOLE_SERVER` all that a server has stored.

    The rest of a long log is left to `erase_due`, so that it does not hold up other tables.
    """
    its_secrets = select(schema.secrets.c.id).where(*_scope(schema.secrets, guild, campaign))
    connection.execute(delete(schema.reveals).where(schema.reveals.c.secret.in_(its_secrets)))
    for table in schema.metadata.tables.values():
        if table is not journal and ("campaign" if campaign else "guild") in table.c:
            connection.execute(delete(table).where(*_scope(table, guild, campaign)))
    if _erase_bite(connection, *_scope(journal, guild, campaign)):
        schedule(connection, guild, campaign, AT_ONCE)


def schedule(connection: Connection, guild: int, campaign: str, due: float) -> None:
    row = {"guild": guild, "campaign": campaign, "due": due}
    connection.execute(upsert(connection, erasures), row)


def call_roll(
    connection: Connection, present: Collection[int], served: ColumnElement[bool], now: float
) -> None:
    """Catch up with the servers that added or removed the bot while it was not running."""
    kept = select(erasures.c.guild).where(
        erasures.c.campaign == WHOLE_SERVER, erasures.c.due == NEVER, served
    )
    known = set(connection.scalars(kept))
    rows = [
        {"guild": guild, "campaign": WHOLE_SERVER, "due": now + GRACE if guild in known else NEVER}
        for guild in known.symmetric_difference(present)
    ]
    if rows:
        connection.execute(upsert(connection, erasures), rows)


async def erase_due(store: "Store", now: float) -> None:
    due = select(erasures.c.guild, erasures.c.campaign).where(
        erasures.c.due <= now, store.shards.serve(erasures.c.guild)
    )
    for guild, campaign in await store.read(lambda connection: connection.execute(due).all()):
        await _erase_gently(store, guild, campaign)


async def erase_if_scheduled(store: "Store", guild: int, campaign: str) -> None:
    scheduled = select(erasures.c.due).where(*_scope(erasures, guild, campaign))
    if await store.write(lambda connection: connection.scalar(scheduled)):
        await _erase_gently(store, guild, campaign)


async def _erase_gently(store: "Store", guild: int, campaign: str) -> None:
    await erase_journal(store, *_scope(journal, guild, campaign))
    await store.write(erase, guild, campaign)


async def erase_journal(store: "Store", *conditions: ColumnElement[bool]) -> None:
    """In bites, so that a long history does not hold up other tables."""
    while await store.write(_erase_bite, *conditions):
        pass


def _erase_bite(connection: Connection, *conditions: ColumnElement[bool]) -> bool:
    """Whether there may be more."""
    bite = select(journal.c.id).where(*conditions).limit(_BITE).correlate(None)
    return connection.execute(delete(journal).where(journal.c.id.in_(bite))).rowcount == _BITE


def _scope(table: Any, guild: int, campaign: str) -> list[ColumnElement[bool]]:
    return [table.c.guild == guild, *([table.c.campaign == campaign] if campaign else [])]
