"""`/campaign import`: check every file, write the log, and only then let the campaign exist."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from bot.cards.board import full_board
from bot.cards.render import prompt_card
from bot.store import deletion, history
from bot.store.store import Store
from bot.transfer.apart import Apart, too_much
from bot.transfer.files import File
from bot.transfer.unpacking import Destination, unpack
from bot.uploads import MIB
from rules.errors import RuleError
from rules.message import _
from rules.moves.import_checks import DamageError
from rules.state.documents import SCHEMA, assemble, load
from rules.state.table import Table

SECONDS = 10 * 60
"""Discord lets an interaction be answered for 15 minutes."""
MEMORY = 2048 * MIB
_SMALL = MIB // 2
_ABANDONED_AFTER = 24 * 3600


class Imports:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._apart = Apart(SECONDS, MEMORY)

    @asynccontextmanager
    async def staged(
        self, attached: Sequence[File], guild: int, channel: int, now: float
    ) -> AsyncIterator[Table]:
        """The table for a move to adopt. Unless one does, all else is erased, crash or not."""
        store, to = self._store, Destination(secrets.token_hex(6), guild, channel, now)
        size = sum(len(file.data) for file in attached)
        small = size < _SMALL and not any(file.is_zip for file in attached)
        job = partial(unpack, attached, to)
        documents, pages = await self._apart.run(job, too_much(attached[0].name), small=small)
        table = await asyncio.to_thread(_drawable, documents, channel)
        await store.write(deletion.schedule, guild, to.campaign, now + _ABANDONED_AFTER)
        try:
            for page in pages:
                await store.write(history.append, await asyncio.to_thread(page.rows), page.table)
            yield table
        finally:
            await deletion.erase_if_scheduled(store, guild, to.campaign)


def _drawable(documents: dict[str, str], channel: int) -> Table:
    """The last check of a file's references: every board and every wait must render."""
    table = assemble((load(key, SCHEMA, body) for key, body in documents.items()), channel)
    for index, scene in enumerate(table.scenes.values()):
        there = table.at(scene.channel)
        try:
            for prompt in scene.waits:
                prompt_card(prompt, there)
            if scene.conflict:
                full_board(there, scene.conflict)
        except (RuleError, LookupError, StopIteration, ValueError, TypeError):
            raise DamageError(
                f"state.scenes.{index}", _("it names something that is gone")
            ) from None
    return table
