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
from bot.transfer.unpacking import Destination, Unpacked, unpack
from bot.uploads import MIB
from rules.errors import RuleError
from rules.message import _
from rules.moves.import_checks import DamageError
from rules.state.documents import SCHEMA, assemble, load
from rules.state.table import Table

_SMALL = MIB // 2
_ABANDONED_AFTER = 24 * 3600


@asynccontextmanager
async def staged(
    store: Store, apart: Apart, attached: Sequence[File], guild: int, channel: int, now: float
) -> AsyncIterator[Table]:
    """The table for a move to adopt. Unless one does, all else is erased, crash or not."""
    to = Destination(secrets.token_hex(6), guild, channel, now)
    size = sum(len(file.data) for file in attached)
    small = size < _SMALL and not any(file.is_zip for file in attached)
    job = partial(unpack, attached, to)
    unpacked = await apart.run(job, too_much(attached[0].name), small=small)
    table = await asyncio.to_thread(_drawable, unpacked, channel)
    await store.write(deletion.schedule, guild, to.campaign, now + _ABANDONED_AFTER)
    try:
        for page in unpacked.rest:
            await store.write(history.append, await asyncio.to_thread(page.rows), page.table)
        yield table
    finally:
        await deletion.erase_if_scheduled(store, guild, to.campaign)


def _drawable(unpacked: Unpacked, channel: int) -> Table:
    """The last check of a file's references: every board and every wait must render."""
    table = assemble((load(key, SCHEMA, body) for key, body in unpacked.table.items()), channel)
    for scene in table.scenes.values():
        there = table.at(scene.channel)
        try:
            for prompt in scene.waits:
                prompt_card(prompt, there)
            if scene.conflict:
                full_board(there, scene.conflict)
        except (RuleError, LookupError, StopIteration, ValueError, TypeError):
            place = f"state.scenes.{unpacked.channels.index(scene.channel)}"
            raise DamageError(place, _("it names something that is gone")) from None
    return table
