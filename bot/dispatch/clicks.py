"""Which presses are one action."""

from collections.abc import Callable
from hashlib import blake2b

import discord

from bot.dispatch.interactions import pressed

DOUBLE_CLICK_SECONDS = 2


class Clicks:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._first: dict[tuple[object, ...], tuple[float, int]] = {}

    def action_of(self, interaction: discord.Interaction, once: bool) -> int:
        """The journal takes each id once.

        Both halves of a double click have the same, and so has every answer to a panel that
        asks one question.
        """
        message, now = interaction.message, self._clock()
        if message is None:
            return interaction.id
        if once:
            return int.from_bytes(blake2b(b"%d" % message.id, digest_size=8).digest()) >> 1
        if interaction.type is not discord.InteractionType.component:
            return interaction.id
        # A panel is redrawn at once, perhaps in mid-click. A menu takes no double click.
        on_panel = message.flags.ephemeral and "values" not in (interaction.data or {})
        drawn = None if on_panel else message.edited_at
        click = (message.id, drawn, interaction.user.id, pressed(interaction))
        first = self._first.get(click)
        if first is None or not _is_recent(first[0], now):
            first = self._first[click] = now, interaction.id
        return first[1]

    def tidy(self) -> None:
        now = self._clock()
        self._first = {c: first for c, first in self._first.items() if _is_recent(first[0], now)}


def _is_recent(at: float, now: float) -> bool:
    return abs(now - at) < DOUBLE_CLICK_SECONDS
