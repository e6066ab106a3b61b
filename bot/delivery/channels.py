"""Reaching a channel without an interaction, and remembering the ones that refuse.

Discord bans an address that collects too many refusals, so a channel that says no gets a rest.
"""

from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.delivery.api import Channel
from bot.delivery.failures import RestingError

REST_SECONDS = 300


class _Refusal(NamedTuple):
    until: float
    permissions: discord.Permissions | None


class Channels:
    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._clock = clock
        self._refusals: dict[int, _Refusal] = {}

    def open(self, channel: int) -> Channel:
        if (refusal := self._refusals.get(channel)) and refusal.until > self._clock():
            raise RestingError
        return Channel(self._client, channel)

    def rest(self, channel: int, permissions: discord.Permissions | None) -> None:
        now = self._clock()
        self._refusals = {id: r for id, r in self._refusals.items() if r.until > now}
        self._refusals[channel] = _Refusal(now + REST_SECONDS, permissions)

    def wake(self, channel: int) -> None:
        self._refusals.pop(channel, None)

    def wake_if_changed(self, channel: int, interaction: discord.Interaction) -> None:
        """Every interaction lists the bot's permissions, so a mended one counts at once."""
        refusal = self._refusals.get(channel)
        if refusal and refusal.permissions != interaction.app_permissions:
            self.wake(channel)
