"""Keeping the message of each card that follows the table up to date.

A key has one message, its newest: an earlier one loses its buttons. The message's id and its
narration are stored in a ref. It is read back from Discord only if its controls alone must change,
and this process has not seen it.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot.cards.card import Tone
from bot.cards.outgoing import Outgoing, Route
from bot.cards.renderer import Payload, main_of
from bot.delivery.channels import Channels
from bot.delivery.failures import FAILURES, Cause, RestingError, cause_of
from bot.delivery.on_show import OnShow, Sent, as_fetched, as_pressed
from bot.delivery.outbox import Owed
from bot.delivery.payloads import edits, renderer_for
from bot.delivery.reply import Reply
from bot.store.errors import StoreError
from bot.store.message_refs import MessageRef, card_key, story_in, story_tag
from bot.store.store import Store

_OUT_OF_REACH = (Cause.MESSAGE_GONE, Cause.CHANNEL_GONE, Cause.TOO_OLD)


@dataclass(eq=False)
class Follower:
    newest: Owed
    shown: Owed | None = None
    ref: MessageRef | None = None
    loaded: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    in_flight: int = 0
    begun: int = 0

    @contextmanager
    def editing(self) -> Iterator[Outgoing]:
        """Edits that cross may land in any order, so neither counts as shown."""
        item, alone = self.newest, not self.in_flight
        self.in_flight += 1
        self.begun += 1
        self.shown, mine = None, self.begun
        try:
            yield item.message
            if alone and self.begun == mine:
                self.shown = item
        finally:
            self.in_flight -= 1


class Followers:
    def __init__(self, channels: Channels, store: Store) -> None:
        self._channels = channels
        self._store = store
        self._on_show = OnShow()
        self._followers: WeakValueDictionary[str, Follower] = WeakValueDictionary()

    def want(self, item: Owed) -> Follower:
        """Called in commit order. Hold on to the result until the item has been sent."""
        follower = self._followers.setdefault(_key(item), Follower(item))
        follower.newest = item
        return follower

    async def replace_pressed(self, item: Owed, reply: Reply) -> bool:
        """Answer a press by redrawing its own card. False if it was made somewhere else.

        No press waits for another's edit, as each has its own three seconds.
        """
        follower, pressed = self._followers[_key(item)], reply.interaction.message
        if pressed is None or pressed.flags.ephemeral or not item.message.whole:
            return False
        ref = await self._ref(follower)
        if not (ref and ref.message == pressed.id and reply.untouched):
            return False
        shown = self._on_show.get(pressed.id) or as_pressed(pressed)
        with follower.editing() as newest:
            edit = self._redrawn(newest, ref, shown, alone=follower.in_flight == 1)
            await reply.send_payload(edit, private=False, in_place=True)
        await self._tidy(follower)
        return True

    async def posted(self, item: Owed, sent: Sent) -> None:
        """It has been sent, so nothing here may fail it."""
        follower, message = self._followers[_key(item)], item.message
        self._on_show.posted(*sent)
        new = MessageRef(message.channel, sent.id, story_tag(message.user, message.story))
        with suppress(*FAILURES, RestingError, StoreError):
            if follower.ref and follower.ref.message > sent.id:
                old: MessageRef | None = new
            else:
                # At once, as its buttons can already be pressed.
                follower.ref, follower.loaded, follower.shown = new, True, item
                follower.begun += 1
                old = await self._store.swap_ref(_key(item), item.guild, new)
            if old and old.message != (follower.ref or new).message:
                await self._edit(old, message.stub())
                self._on_show.forget(old.message)
        await self._tidy(follower)

    async def catch_up(self, item: Owed) -> None:
        await self._catch_up(self._followers[_key(item)])

    async def _tidy(self, follower: Follower) -> None:
        """Whoever outdated the card owes its redraw, so this one may fail."""
        with suppress(*FAILURES, RestingError, StoreError):
            await self._catch_up(follower)

    async def _catch_up(self, follower: Follower) -> None:
        await self._ref(follower)
        async with follower.lock:
            # Of several edits in flight, the last to land comes back here.
            while (ref := follower.ref) and not follower.in_flight:
                item = follower.newest
                if follower.shown is not item:
                    with follower.editing() as message:
                        if await self._edit(ref, message):
                            continue
                elif not item.message.last:
                    return
                if follower.ref is ref:
                    follower.ref = None
                    self._on_show.forget(ref.message)
                    await self._store.swap_ref(_key(item), item.guild, None)

    async def _ref(self, follower: Follower) -> MessageRef | None:
        if not follower.loaded:
            ref = await self._store.find_ref(_key(follower.newest))
            if not follower.loaded:
                follower.ref, follower.loaded = ref, True
        return follower.ref

    async def _edit(self, ref: MessageRef, message: Outgoing) -> bool:
        """False if the message can never be edited again."""
        channel, shown = self._channels.open(ref.channel), self._on_show.get(ref.message)
        sure = self._on_show.is_unedited(ref.message)
        try:
            if not (shown or _has_text(message)):
                fetched = as_fetched(await channel.fetch(ref.message))
                shown = self._on_show.get(ref.message) or fetched
            edit = self._redrawn(message, ref, shown)
            if not (sure and shown and shown.boxed and edit.components == shown.components):
                await channel.edit(ref.message, edit.as_edit())
        except discord.HTTPException as error:
            if cause_of(error) not in _OUT_OF_REACH:
                raise
            return False
        return True

    def _redrawn(
        self, message: Outgoing, ref: MessageRef, shown: Payload | None, alone: bool = True
    ) -> Payload:
        """Any message can become a container. Text waits to, while an edit as text may land."""
        if shown and not _has_text(message):
            edit = renderer_for(message).controls(message, shown)
        else:
            message = message.without_files()
            boxed = shown is None or shown.boxed or (alone and _is_result(message))
            # An edit is of one message, so its narration gives way to a card that needs the room.
            narrated, *more = edits(message.with_story(story_in(ref.tag)), boxed)
            edit = main_of(edits(message, boxed)) if more else narrated
        self._on_show.put(ref.message, edit)
        return edit


def _has_text(message: Outgoing) -> bool:
    """Whether its edit is of more than its controls."""
    return message.has_text and (message.whole or message.route is not Route.TABLE)


def _is_result(message: Outgoing) -> bool:
    tones = {card.tone for card in message.cards}
    return not message.awaited and not tones <= {Tone.PLAIN, Tone.WAIT}


def _key(item: Owed) -> str:
    return card_key(item.message.campaign, item.message.key)
