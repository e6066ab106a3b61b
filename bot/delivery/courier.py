"""Choosing each message's way to Discord, and what to do when that way is shut."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.cards.parcels import Parcel, Route
from bot.cards.render import peek_lines
from bot.delivery import notices
from bot.delivery.boards import Boards
from bot.delivery.channels import Channels
from bot.delivery.dms import Dms
from bot.delivery.failures import FAILURES, SHUT_OUT, UNSPEAKABLE, Cause, cause_of, report
from bot.delivery.followers import Follower, Followers
from bot.delivery.held import held_for
from bot.delivery.outbox import Outbox, Owed
from bot.delivery.payloads import message_of
from bot.delivery.reply import Reply
from bot.delivery.role_pings import RolePings
from bot.store.errors import StoreError
from bot.store.records import secret_for_delivery
from bot.store.slots import forget_channel, put_slot
from bot.store.store import Store
from rules.moves.step import Step
from rules.state.table import Table

SWEEPERS = 8
SWEEP_SECONDS = 60
"""A sweep starts nothing after this, so that an outage cannot hold up the other jobs."""
PATIENCE = 24 * 3600
"""How long a message waits for a channel that has shut the bot out."""
_MAY_MEND = (*SHUT_OUT, Cause.RESTING, Cause.DMS_TOO_FAST, Cause.BUG)


class Courier:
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

    async def deliver(
        self,
        reply: Reply,
        action: int,
        at: float,
        step: Step,
        parcels: Sequence[Parcel],
        first: Callable[[], Awaitable[None]],
    ) -> None:
        """Send what a move has just saved. Called in commit order. What fails stays owed."""
        for parcel in parcels:
            if parcel.route is Route.BOARD and step.table is not None:
                self._boards.want(step.table.at(parcel.channel))
        self._channels.wake_if_changed(step.actor.channel, reply.interaction)
        items = [Owed(action, n, step.actor.guild, at, parcel) for n, parcel in enumerate(parcels)]
        followers = self._follow(items)
        if reply.interaction.type is discord.InteractionType.application_command:
            # Discord shows a command's options on its first reply.
            reply.discreet = step.discreet or any(p.route is Route.ACTOR for p in parcels)
            items.sort(key=lambda item: item.parcel.route is not Route.ACTOR)
        await first()
        for item in items:
            await self._try(item, reply)
        followers.clear()
        if roles := _gm_roles(step, parcels):
            await self._role_pings.tell_if_silent(reply, roles)

    async def answer(
        self,
        reply: Reply,
        parcels: Sequence[Parcel],
        files: Sequence[discord.File] = (),
        in_place: bool = False,
    ) -> None:
        """Send what is not saved, and so is only worth sending now. Files go with the first."""
        try:
            for parcel in parcels:
                await reply.send(await self._uncover(parcel), files, in_place)
                files = ()
        except FAILURES as error:
            cause = report(f"the answer to interaction {reply.interaction.id}", error)
            if cause is Cause.FORBIDDEN and files:
                await reply.note(notices.NO_FILES)
            elif cause is not Cause.OUTAGE:
                await reply.note(notices.unshown(cause, "the answer"))

    async def hand_over(self, reply: Reply) -> None:
        """Show someone the private cards that have waited for them in this channel."""
        user, channel = reply.interaction.user.id, reply.interaction.channel_id or 0
        with suppress(*FAILURES, StoreError):
            for key, parcel in (await self._store.read(held_for, user, channel)).items():
                await reply.send(_late(await self._uncover(parcel)))
                await self._store.write(put_slot, key, None, None)

    async def check_board(self, table: Table, reply: Reply) -> None:
        self._boards.want(table)
        self._boards.doubt(table.channel)
        self._channels.wake(table.channel)
        try:
            await self._boards.catch_up(table.channel, reply)
        except Exception as error:
            cause = report(f"the board of {table.channel}", error)
            await self._cope(cause, Parcel(Route.BOARD, table.channel, 0), reply)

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
        return [self._followers.want(item) for item in items if item.parcel.follows]

    async def _send_late(self, queues: Iterator[list[Owed]], until: float) -> None:
        for queue in queues:
            for item in queue:
                if time.monotonic() > until:
                    return
                if await self._try(item, None) is Cause.OUTAGE:
                    break  # The rest of this queue waits too, which keeps its order.

    async def _try(self, item: Owed, reply: Reply | None) -> Cause | None:
        parcel, cause = item.parcel, None
        try:
            if parcel.route is Route.REDRAW:
                await self._followers.catch_up(item)
            elif parcel.route is not Route.BOARD:
                await self._send(item, reply)
            elif not await self._boards.catch_up(parcel.channel, reply):
                return None
        except Exception as error:
            cause = report(f"message {item.number} of action {item.action}", error)
            await self._cope(cause, parcel, reply)
            # The next move brings a board up to date anyway.
            is_edit = parcel.route in (Route.BOARD, Route.REDRAW)
            worth_keeping = not is_edit and self._clock() < item.at + PATIENCE
            if cause is Cause.OUTAGE or (cause in _MAY_MEND and worth_keeping):
                return cause
        self.outbox.settle(item.action, item.number)
        return cause

    async def _send(self, item: Owed, reply: Reply | None) -> None:
        parcel = await self._uncover(item.parcel) if item.parcel.peek else item.parcel
        if item.late:
            parcel = _late(parcel)
        try:
            await self._route(item, parcel, reply)
        except discord.HTTPException as error:
            if cause_of(error) not in UNSPEAKABLE:
                raise
            cause = report(f"message {item.number} of action {item.action}", error)
            await self._route(item, notices.stand_in(parcel, cause), reply)
            if reply and cause is Cause.FILTERED and parcel.route is Route.TABLE:
                with suppress(*FAILURES):
                    await reply.send(replace(parcel, route=Route.ACTOR, users=(), roles=()))

    async def _route(self, item: Owed, parcel: Parcel, reply: Reply | None) -> None:
        """A private message never falls back to the channel."""
        if reply and parcel.route is not Route.DM and _reaches(reply, parcel.channel):
            try:
                if not (parcel.follows and await self._followers.replace_pressed(item, reply)):
                    await reply.send(parcel)
                    await self._posted(item, parcel, reply.sent)
                self._dms.remember(reply, parcel.channel, parcel.user)
                return
            except FAILURES as error:
                if cause_of(error) in UNSPEAKABLE:
                    raise
                report(f"the answer to interaction {reply.interaction.id}", error)
        if parcel.route is Route.TABLE:
            sent = await self._channels.open(parcel.channel).post(message_of(parcel), item.nonce)
            await self._posted(item, parcel, int(sent["id"]))
        else:
            await self._dms.send(item, parcel)

    async def _posted(self, item: Owed, parcel: Parcel, message: int | None) -> None:
        if parcel.follows and message:
            await self._followers.posted(item, message)

    async def _cope(self, cause: Cause, parcel: Parcel, reply: Reply | None) -> None:
        if parcel.route not in (Route.TABLE, Route.BOARD):
            return
        here = reply if reply and _reaches(reply, parcel.channel) else None
        if cause in SHUT_OUT:
            self._channels.rest(parcel.channel, here.interaction.app_permissions if here else None)
            if here:
                await here.note(notices.shut_out(cause, here.interaction))
        elif cause is Cause.CHANNEL_GONE:
            with suppress(StoreError):
                await self._store.write(forget_channel, parcel.channel)
        elif cause in UNSPEAKABLE and here:
            what = "the board" if parcel.route is Route.BOARD else "a card"
            await here.note(f"{notices.unshown(cause, what)} {notices.PLAY_GOES_ON}")

    async def _uncover(self, parcel: Parcel) -> Parcel:
        """Add a secret's faces to a private parcel, at the last moment."""
        if not parcel.peek or parcel.route is Route.TABLE:
            return parcel
        secret = await self._store.read(secret_for_delivery, parcel.peek)
        title, _, rest = parcel.text.partition("\n")
        lines = [title, *(peek_lines(secret) if secret else ()), rest]
        return replace(parcel, text="\n".join(lines).strip(), peek="")


def _late(parcel: Parcel) -> Parcel:
    return replace(parcel, text=f"{parcel.text}\n{notices.LATE}")


def _gm_roles(step: Step, parcels: Sequence[Parcel]) -> list[int]:
    """Those that a move pinged or appointed."""
    roles = [role for parcel in parcels for role in parcel.roles]
    if step.before and step.table:
        had = step.before.campaign.gm_roles
        roles += [role for role in step.table.campaign.gm_roles if role not in had]
    return roles


def _reaches(reply: Reply, channel: int) -> bool:
    return channel == reply.interaction.channel_id and not reply.expired
