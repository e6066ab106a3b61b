"""The messages that are saved and not yet sent."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Row, select, tuple_

from bot.cards.following import as_it_stands
from bot.cards.outgoing import Outgoing, Route, long_calls
from bot.delivery.stored import unstored
from bot.store.batch import Batch
from bot.store.errors import StoreError
from bot.store.loader import TableLoader
from bot.store.saving import keep_long_calls
from bot.store.schema import documents, owed
from bot.store.store import Store
from rules.errors import RuleError
from rules.state.table import Table

log = logging.getLogger(__name__)

PAGE = 500
"""For one sweep, which leaves most of Discord's 50 requests a second to live play."""
LINGER = 0.01
"""Seconds before sent messages are struck off, together, out of the next command's way."""
_ORDER = (owed.c.at, owed.c.action, owed.c.number)


@dataclass(slots=True)
class Owed:
    action: int
    number: int
    guild: int | None
    at: float
    message: Outgoing
    late: bool = False

    @property
    def nonce(self) -> str:
        return f"{self.action:x}.{self.number}"


class Overdue(NamedTuple):
    queues: dict[int, list[Owed]]
    """Oldest first, by the channel or the person that they are for."""
    boards: dict[int, Table]


class Outbox:
    def __init__(self, store: Store) -> None:
        self._writer = store.writer
        self._ours = store.shards.serve(owed.c.guild)
        self._held: dict[int, int] = {}
        self._sent: set[tuple[int, int]] = set()
        """Until they are struck off, so that a full disk cannot have them sent again."""
        self._striking: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._after: tuple[float, int, int] | None = None

    def hold(self, action: int, interaction: int) -> None:
        """An interaction is sending this action's messages, so a sweep leaves them alone."""
        self._held[action] = interaction

    def release(self, action: int, interaction: int) -> None:
        if self._held.get(action) == interaction:
            del self._held[action]

    def settle(self, action: int, number: int) -> None:
        self._sent.add((action, number))
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(LINGER, self._strike_soon)

    async def drain(self) -> None:
        self._strike_soon()
        if self._striking is not None:
            await self._striking

    async def overdue(self) -> Overdue:
        """The next page, oldest first, so that what stays stuck cannot starve the rest."""
        self._strike_soon()
        return await self._writer.submit(self._find)

    def _strike_soon(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if self._sent:
            self._striking = asyncio.create_task(self._strike())

    async def _strike(self) -> None:
        with suppress(StoreError):  # The next sweep tries again.
            self._sent.difference_update(await self._writer.submit(self._clear))

    def _clear(self, batch: Batch) -> list[tuple[int, int]]:
        sent = list(self._sent)  # The event loop goes on adding to it.
        for action, number in sent:
            batch.clear_owed(action, number)
        return sent

    def _find(self, batch: Batch) -> Overdue:
        query = select(owed).where(self._ours).order_by(*_ORDER).limit(PAGE)
        if self._after:
            query = query.where(tuple_(*_ORDER) > self._after)
        rows = batch.direct().execute(query).all()
        last = rows[-1] if len(rows) == PAGE else None
        self._after = (last.at, last.action, last.number) if last else None
        found = Overdue({}, {})
        for row in rows:
            if row.action not in self._held and (row.action, row.number) not in self._sent:
                try:
                    _add(found, row, batch)
                except (ValueError, KeyError, TypeError, RuleError):
                    log.exception("Dropped the unreadable message %s.%s", row.action, row.number)
                    batch.clear_owed(row.action, row.number)
        return found


def _add(found: Overdue, row: Row[Any], batch: Batch) -> None:
    message = unstored(row.parcel)
    if message.key and message.campaign:
        table = TableLoader(batch.connection, ()).table(message.campaign, message.channel)
        message = as_it_stands(message, table)
    keep_long_calls(batch, row.guild, message.user, long_calls([message]))
    unread = message.route is Route.BOARD and message.channel not in found.boards
    if unread and (table := _board_table(batch, row.campaign, message.channel)):
        found.boards[message.channel] = table
    late = row.action > 0  # A negative action, such as a reminder, waits for a sweep.
    to = message.user if message.route in (Route.ACTOR, Route.DM) else message.channel
    queue = found.queues.setdefault(to, [])
    queue.append(Owed(row.action, row.number, row.guild, row.at, message, late))


def _board_table(batch: Batch, campaign: str, channel: int) -> Table | None:
    """Another campaign may have opened a conflict there since, and then the board is theirs."""
    holder = batch.connection.scalar(
        select(documents.c.campaign).where(documents.c.holds == channel)
    )
    return TableLoader(batch.connection, ()).table(holder or campaign, channel)
