"""Which interactions get in: each one once, no floods, and none while the bot is stopping."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.delivery.failures import FAILURES
from bot.delivery.reply import Reply
from rules.message import Text, _

USER_BURST, USER_PER_SECOND = 200, 10
SERVER_BURST, SERVER_PER_SECOND = 500, 100
UNFINISHED_LIMIT = 2000
"""This bounds every queue behind the gate, the writer's among them."""
REMEMBERED_EVENTS = 4000
"""At least. A move that comes again later still is caught by the journal."""
DRAIN_SECONDS = 8
"""Docker kills a container ten seconds after asking it to stop."""
_REFUSALS_AT_ONCE, _REFUSALS_WAITING, _DEADLINE = 8, 2000, 3

USER_FLOOD = _("Slow down a little. That one was not saved; try it again in a few seconds.")
SERVER_FLOOD = _(
    "Slow down a little: this server is sending too much at once. "
    "That one was not saved; try it again in a few seconds."
)
BUSY = _("The bot is too busy just now, so nothing was saved. Try again in a few seconds.")
STOPPING = _("The bot is restarting, so nothing was saved. Try again in a minute.")


class Allowance:
    """A token bucket for each id, kept as the time at which it will be full again."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._cost = 1 / per_second
        self._window = burst / per_second
        self._full_at: dict[int, float] = {}

    def spend(self, id: int, now: float) -> bool:
        full_at = max(self._full_at.get(id, now), now) + self._cost
        # The cap also keeps a clock that is set back from locking anyone out.
        self._full_at[id] = min(full_at, now + self._window)
        return full_at <= now + self._window

    def tidy(self, now: float) -> None:
        self._full_at = {id: at for id, at in self._full_at.items() if at > now}


class Gate:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._users = Allowance(USER_BURST, USER_PER_SECOND)
        self._servers = Allowance(SERVER_BURST, SERVER_PER_SECOND)
        self._seen: set[int] = set()
        self._seen_earlier: set[int] = set()
        self._unfinished: set[asyncio.Task[Any]] = set()
        self._refusing = asyncio.Semaphore(_REFUSALS_AT_ONCE)
        self._refusals = 0
        self._closed = False

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Call this from the task that will handle the interaction. It answers its own refusals."""
        if self._is_repeat(interaction.id):
            return False
        if refusal := self._refusal(interaction):
            await self._refuse(interaction, refusal)
            return False
        if task := asyncio.current_task():
            self._unfinished.add(task)
            task.add_done_callback(partial(self._finish, interaction))
        if interaction.type is not discord.InteractionType.autocomplete:
            Reply.of(interaction)
        return True

    async def close(self) -> None:
        """Whatever is cut short here was either not saved, or is still owed."""
        self._closed = True
        if self._unfinished:
            _done, stuck = await asyncio.wait(self._unfinished, timeout=DRAIN_SECONDS)
            for task in stuck:
                task.cancel()

    def tidy(self) -> None:
        for allowance in (self._users, self._servers):
            allowance.tidy(self._clock())

    def _finish(self, interaction: discord.Interaction, task: asyncio.Task[Any]) -> None:
        self._unfinished.discard(task)
        # Its reply points back at it, so both would otherwise wait for the collector.
        interaction.extras.clear()

    def _is_repeat(self, id: int) -> bool:
        if id in self._seen or id in self._seen_earlier:
            return True
        if len(self._seen) >= REMEMBERED_EVENTS:
            self._seen, self._seen_earlier = set(), self._seen
        self._seen.add(id)
        return False

    def _refusal(self, interaction: discord.Interaction) -> Text | None:
        if self._closed:
            return STOPPING
        now, server = self._clock(), interaction.guild_id
        # The user comes first, so that one person cannot spend the whole server's allowance.
        if not self._users.spend(interaction.user.id, now):
            return USER_FLOOD
        if server and not self._servers.spend(server, now):
            return SERVER_FLOOD
        return BUSY if len(self._unfinished) >= UNFINISHED_LIMIT else None

    async def _refuse(self, interaction: discord.Interaction, why: Text) -> None:
        """A few at a time, so that other tables do not queue behind a flood's refusals."""
        if self._refusals >= _REFUSALS_WAITING:
            return
        self._refusals += 1
        too_late = time.monotonic() + _DEADLINE
        try:
            async with self._refusing:
                if time.monotonic() > too_late:
                    return
                if interaction.type is discord.InteractionType.autocomplete:
                    with suppress(*FAILURES):
                        await interaction.response.autocomplete([])
                else:
                    await Reply.of(interaction).note(why)
        finally:
            self._refusals -= 1
