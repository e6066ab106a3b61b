"""Choosing each message's way to Discord, and what to do when that way is shut."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.cards.card import Ping
from bot.cards.hidden_rolls import uncovered
from bot.cards.outgoing import Outgoing, Route
from bot.delivery import notices
from bot.delivery.boards import Boards
from bot.delivery.channels import Channels
from bot.delivery.dms import Dms
from bot.delivery.failures import FAILURES, SHUT_OUT, UNSPEAKABLE, Cause, cause_of, report
from bot.delivery.followers import Follower, Followers
from bot.delivery.held import held_for
from bot.delivery.on_show import Sent
from bot.delivery.outbox import Outbox, Owed
from bot.delivery.payloads import payloads
from bot.delivery.reply import Reply
from bot.delivery.role_pings import RolePings
from bot.store.errors import StoreError
from bot.store.message_refs import forget_channel
from bot.store.records import secret_for_delivery
from bot.store.store import Store
from rules.moves.step import Step
from rules.state.table import Table

SWEEPERS = 8
SWEEP_SECONDS = 60
"""A sweep starts nothing after this, so that an outage cannot hold up the other jobs."""
PATIENCE = 24 * 3600
"""How long a message waits for a channel that has shut the bot out."""
_MAY_MEND = (*SHUT_OUT, Cause.RESTING, Cause.DMS_TOO_FAST, Cause.BUG)


@dataclass(slots=True)
class Queued:
    """One move's messages, which have their place among those of other moves."""

    step: Step
    items: list[Owed]
    followers: list[Follower]


class Sender:
    def __init__(self, client: discord.Client, store: Store, clock: Callable[[], float]) -> None:
        self.client = client
        self._store = store
        self._clock = clock
        self._channels = Channels(client, clock)
        self._boards = Boards(self._channels, store)
        self._followers = Followers(self._channels, store)
        self._dms = Dms(client, store)
        self._role_pings = RolePings()
        self._sweeping = asyncio.Lock()
        self.outbox = Outbox(store)

    def queue(self, action: int, at: float, step: Step, messages: Sequence[Outgoing]) -> Queued:
        """Called in commit order, so that a board or a card never goes back to an older state."""
        for message in messages:
            if message.route is Route.BOARD and step.table is not None:
                self._boards.want(step.table.at(message.channel))
        items = [Owed(action, n, step.actor.guild, at, one) for n, one in enumerate(messages)]
        return Queued(step, items, self._follow(items))

    async def deliver(self, reply: Reply, queued: Queued) -> None:
        """Send what a move has just saved. What fails stays owed."""
        step, items = queued.step, queued.items
        messages = [item.message for item in items]
        self._dms.learn_language(reply)
        self._channels.wake_if_changed(step.actor.channel, reply.interaction)
        if reply.interaction.type is discord.InteractionType.application_command:
            # Discord shows a command's options on its first reply.
            reply.discreet = step.discreet or any(p.route is Route.ACTOR for p in messages)
            items.sort(key=lambda item: item.message.route is not Route.ACTOR)
        for item in items:
            await self._try(item, reply)
        queued.followers.clear()
        if roles := _gm_roles(step, messages):
            await self._role_pings.tell_if_silent(reply, roles)

    async def answer(
        self,
        reply: Reply,
        messages: Sequence[Outgoing],
        in_place: bool = False,
    ) -> None:
        """Send what is not saved, and so is only worth sending now."""
        self._dms.learn_language(reply)
        try:
            for message in messages:
                await _send_illustrated(reply, await self._uncover(message), in_place)
        except FAILURES as error:
            cause = report(f"the answer to interaction {reply.interaction.id}", error)
            if cause is Cause.FORBIDDEN and any(message.has_files for message in messages):
                await reply.note(notices.NO_FILES)
            elif cause is not Cause.OUTAGE:
                await reply.note(notices.unshown_answer(cause))

    async def hand_over(self, reply: Reply) -> None:
        """Show someone the private cards that have waited for them in this channel."""
        user, channel = reply.interaction.user.id, reply.interaction.channel_id or 0
        with suppress(*FAILURES, StoreError):
            for key, message in (await self._store.read(held_for, user, channel)).items():
                await reply.send((await self._uncover(message)).ending_with(notices.LATE))
                await self._store.swap_ref(key, None, None)

    async def check_board(self, table: Table, reply: Reply) -> None:
        self._boards.want(table)
        self._boards.doubt(table.channel)
        self._channels.wake(table.channel)
        try:
            await self._boards.catch_up(table.channel, reply)
        except Exception as error:
            cause = report(f"the board of {table.channel}", error)
            await self._cope(cause, Outgoing(Route.BOARD, table.channel, 0), reply)

    def wake(self, channel: int) -> None:
        """Whatever kept the bot out of this channel has been mended."""
        self._channels.wake(channel)

    async def sweep(self) -> None:
        """Send what was saved and never shown, for the servers that this process serves."""
        async with self._sweeping:
            self._boards.tidy()
            overdue = await self.outbox.overdue()
            for table in overdue.boards.values():
                self._boards.want(table)
            followers = self._follow([i for queue in overdue.queues.values() for i in queue])
            queues, until = iter(overdue.queues.values()), time.monotonic() + SWEEP_SECONDS
            sweepers = min(SWEEPERS, len(overdue.queues))
            await asyncio.gather(*(self._send_late(queues, until) for _ in range(sweepers)))
            followers.clear()

    def _follow(self, items: Sequence[Owed]) -> list[Follower]:
        return [self._followers.want(item) for item in items if item.message.key]

    async def _send_late(self, queues: Iterator[list[Owed]], until: float) -> None:
        for queue in queues:
            for item in queue:
                if time.monotonic() > until:
                    return
                if await self._try(item, None) is Cause.OUTAGE:
                    break  # The rest of this queue waits too, which keeps its order.

    async def _try(self, item: Owed, reply: Reply | None) -> Cause | None:
        message, cause = item.message, None
        try:
            if message.route is Route.REDRAW:
                await self._followers.catch_up(item)
            elif message.route is not Route.BOARD:
                await self._send(item, reply)
            elif not await self._boards.catch_up(message.channel, reply):
                return None
        except Exception as error:
            cause = report(f"message {item.number} of action {item.action}", error)
            await self._cope(cause, message, reply)
            # The next move brings a board up to date anyway.
            is_edit = message.route in (Route.BOARD, Route.REDRAW)
            worth_keeping = not is_edit and self._clock() < item.at + PATIENCE
            if cause is Cause.OUTAGE or (cause in _MAY_MEND and worth_keeping):
                return cause
        self.outbox.settle(item.action, item.number)
        return cause

    async def _send(self, item: Owed, reply: Reply | None) -> None:
        message = await self._uncover(item.message) if item.message.peek else item.message
        if item.late:
            message = message.ending_with(notices.LATE)
        try:
            await self._route(item, message, reply)
        except discord.HTTPException as error:
            if cause_of(error) not in UNSPEAKABLE:
                raise
            cause = report(f"message {item.number} of action {item.action}", error)
            await self._route(item, notices.stand_in(message, cause), reply)
            if reply and cause is Cause.FILTERED and message.route is Route.TABLE:
                with suppress(*FAILURES):
                    await reply.send(replace(message, route=Route.ACTOR, ping=Ping()))

    async def _route(self, item: Owed, message: Outgoing, reply: Reply | None) -> None:
        """A private message never falls back to the channel."""
        if reply and message.route is not Route.DM and _reaches(reply, message.channel):
            try:
                if not (message.key and await self._followers.replace_pressed(item, reply)):
                    await self._posted(item, message, await reply.send(message))
                self._dms.remember(reply, message.channel, message.user)
                return
            except FAILURES as error:
                if cause_of(error) in UNSPEAKABLE:
                    raise
                report(f"the answer to interaction {reply.interaction.id}", error)
        message = message.without_files()
        if message.route is Route.TABLE:
            channel = self._channels.open(message.channel)
            await self._posted(item, message, await channel.post_all(payloads(message), item.nonce))
        else:
            await self._dms.send(item, message)

    async def _posted(self, item: Owed, message: Outgoing, sent: Sent | None) -> None:
        if message.key and sent:
            await self._followers.posted(item, sent)

    async def _cope(self, cause: Cause, message: Outgoing, reply: Reply | None) -> None:
        if message.route not in (Route.TABLE, Route.BOARD):
            return
        here = reply if reply and _reaches(reply, message.channel) else None
        if cause in SHUT_OUT:
            self._channels.rest(message.channel, here.interaction.app_permissions if here else None)
            if here:
                await here.note(notices.shut_out(cause, here.interaction))
        elif cause is Cause.CHANNEL_GONE:
            with suppress(StoreError):
                await self._store.write(forget_channel, message.channel)
        elif cause in UNSPEAKABLE and here:
            await here.note(notices.unshown(cause, message))

    async def _uncover(self, message: Outgoing) -> Outgoing:
        """Add a secret's faces to a private message, at the last moment."""
        if not message.peek or message.route is Route.TABLE:
            return message
        secret = await self._store.read(secret_for_delivery, message.peek)
        card, *others = message.cards
        if secret:
            card = uncovered(card, secret, message.user if message.route is Route.ACTOR else None)
        return replace(message, cards=[card, *others], peek="")


async def _send_illustrated(reply: Reply, message: Outgoing, in_place: bool) -> None:
    """A picture only shows what the text says, so the text goes alone if the upload fails."""
    try:
        await reply.send(message, in_place)
    except FAILURES as error:
        if not message.has_files or reply.expired or (bare := message.without_pictures()).has_files:
            raise
        report(f"the picture for interaction {reply.interaction.id}", error)
        await reply.send(bare, in_place)


def _gm_roles(step: Step, messages: Sequence[Outgoing]) -> list[int]:
    """Those that a move pinged or appointed."""
    roles = [role for message in messages for role in message.ping.roles]
    if step.before and step.table:
        had = step.before.campaign.gm_roles
        roles += [role for role in step.table.campaign.gm_roles if role not in had]
    return roles


def _reaches(reply: Reply, channel: int) -> bool:
    return channel == reply.interaction.channel_id and not reply.expired
