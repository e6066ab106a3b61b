"""simcord, adjusted. Every use of its private parts is here, which is why its version is pinned."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import discord
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, UserHandle
from simcord.actors import _autocomplete_result, _component_interaction
from simcord.backend.models import Message

T = TypeVar("T")
Person = MemberActor | UserHandle
Payload = dict[str, Any]

SETTLE_SECONDS = 20
TOKEN_SECONDS = 15 * 60


class Simulator(Env):
    def __init__(self, bot: discord.Client) -> None:
        sharded = isinstance(bot, discord.AutoShardedClient)
        super().__init__(bot, shard_count=1 if sharded else None, settle_timeout=SETTLE_SECONDS)
        self.backend.bot_user.name = "Undercup"
        self._holding = False
        self.locales: dict[int, str] = {}
        """By user. simcord would have everyone's app in English."""
        self.backend.subscribers.insert(0, self._localize)
        self.backend.subscribers.append(self._tick)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Send actions without letting the bot run, so that it meets them all together."""
        self._holding = True
        try:
            yield
        finally:
            self._holding = False

    async def as_bot(self, work: Coroutine[Any, Any, T]) -> T:
        """Run the bot's own code, with its calls to Discord going to the simulator."""
        with self._bot_scope():
            task = asyncio.create_task(work)
        result = await task
        await self.settle()
        return result

    async def use_control(self, who: Person, shown: Message, data: Payload) -> InteractionResult:
        """Press or pick on a message as it was shown, whatever it has become since."""
        return await _component_interaction(who, shown, data)

    async def slash(
        self, who: Person, where: ChannelHandle, name: str, options: Payload
    ) -> InteractionResult:
        if isinstance(who, MemberActor):
            return await who.slash(where, name, **options)
        result: InteractionResult = await who.slash(name, **options)
        return result

    async def suggest(
        self, who: Person, where: ChannelHandle, name: str, focus: str, text: str, options: Payload
    ) -> InteractionResult:
        return await _autocomplete_result(who, where, name, focus, text, options)

    def expire_tokens(self) -> None:
        for interaction in self.backend.interactions.values():
            interaction.expires_at = self.backend.now_iso()

    def _localize(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            user = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self.locales.get(user, payload["locale"])

    def _tick(self, event: str, _: object) -> None:
        """The bot tells a second press from a double click by when the message was edited."""
        if event == "INTERACTION_CREATE":
            self.backend.advance_clock(0.001)

    def _capture_errors(self) -> None:
        """Leave errors to the bot's handlers: simcord would count every refusal as one."""

    async def _settle_internal(self, **options: Any) -> None:
        # simcord's own poll of 50 ms would be most of the time that a step takes.
        if not self._holding:
            options.update(idle=0.002, timeout=SETTLE_SECONDS)
            await super()._settle_internal(**options)
