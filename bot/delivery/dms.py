"""Reaching one person: by DM or, when their DMs are closed, through their last interaction."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.cards.outgoing import Outgoing, Route
from bot.cards.renderer import main_of
from bot.delivery.api import Channel, Webhook, follow_up
from bot.delivery.failures import Cause, cause_of
from bot.delivery.held import hold
from bot.delivery.notices import in_waiting
from bot.delivery.outbox import Owed
from bot.delivery.payloads import payloads
from bot.delivery.reply import Reply
from bot.delivery.visibility import can_read
from bot.store.errors import StoreError
from bot.store.message_refs import MessageRef, dm_key
from bot.store.store import Store

_RECENT_REPLIES = 500
_RECENT_READERS = 50_000


class _LastReply(NamedTuple):
    """A tenth of the size of the reply, which holds its whole interaction."""

    webhook: Webhook
    language: str
    takes_files: bool


class Dms:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self._recent: dict[tuple[int, int], _LastReply] = {}
        self._languages: OrderedDict[int, str] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def remember(self, reply: Reply, channel: int, user: int) -> None:
        self._recent.pop((channel, user), None)
        self._recent[channel, user] = _LastReply(
            Webhook.of(reply.interaction),
            reply.language,
            reply.interaction.app_permissions.attach_files,
        )
        if len(self._recent) > _RECENT_REPLIES:
            del self._recent[next(iter(self._recent))]

    def learn_language(self, reply: Reply) -> None:
        """Discord tells it only with an interaction, and it is not stored."""
        user = reply.interaction.user.id
        self._languages[user] = reply.language
        self._languages.move_to_end(user)
        if len(self._languages) > _RECENT_READERS:
            self._languages.popitem(last=False)

    async def send(self, item: Owed, message: Outgoing) -> None:
        """Sends nothing to someone who cannot see the channel that the message is about."""
        if not await self._may_read(item, message):
            return
        # A button works only in its own channel, so there the card waits for its player.
        may_wait = message.route is Route.ACTOR and item.guild is not None
        language = self._languages.get(message.user, message.language)
        copy = replace(message.without_controls(), route=Route.DM, language=language)
        has_controls = any(message.calls())
        if may_wait and has_controls:
            copy = copy.ending_with(in_waiting(message.channel))
        try:
            if message.replaces:
                key = dm_key(message.user, message.replaces)
                async with self._locks.setdefault(key, asyncio.Lock()):
                    await self._fill_ref(key, item, copy)
            else:
                await self._post(item, copy)
            may_wait &= has_controls
        except discord.HTTPException as error:
            if cause_of(error) not in (Cause.DMS_CLOSED, Cause.DMS_TOO_FAST):
                raise
            try:
                if await self._whisper(message):
                    return
            except discord.HTTPException:
                if not may_wait:
                    raise
            if not may_wait:
                raise
        if may_wait:
            await hold(self._store, item)

    async def _whisper(self, message: Outgoing) -> bool:
        """Follow up their last interaction in that channel, if Discord still allows it."""
        if not (last := self._recent.get(key := (message.channel, message.user))):
            return False
        message = message if last.takes_files else message.without_pictures()
        try:
            for payload in payloads(replace(message, language=last.language)):
                await follow_up(last.webhook, payload.as_new(True), payload.files)
        except discord.HTTPException as error:
            if cause_of(error) is not Cause.EXPIRED:
                raise
            if self._recent.get(key) is last:
                del self._recent[key]
            return False
        return True

    async def _may_read(self, item: Owed, message: Outgoing) -> bool:
        if item.guild is None:
            return True
        seen = await can_read(self._client, item.guild, message.user, message.channel)
        # With no telling, as where the bot is only a user's app, people still get their own answer.
        return message.route is Route.ACTOR if seen is None else seen

    async def _fill_ref(self, key: str, item: Owed, message: Outgoing) -> None:
        """Its tag is when its action was saved: a late cover must not hide a reveal."""
        ref = await self._store.find_ref(key)
        if ref and float(ref.tag or 0) > item.at:
            return
        if not (ref and await self._edit(ref, message)):
            ref = await self._post(item, message)
        filled = ref._replace(tag=repr(item.at))
        with suppress(StoreError):  # It has been sent. At worst the next one is a new message.
            await self._store.swap_ref(key, item.guild, filled)

    async def _edit(self, ref: MessageRef, message: Outgoing) -> bool:
        edit = main_of(payloads(message)).as_edit()
        try:
            await Channel(self._client, ref.channel).edit(ref.message, edit)
        except discord.HTTPException as error:
            if cause_of(error) not in (Cause.MESSAGE_GONE, Cause.CHANNEL_GONE, Cause.TOO_OLD):
                raise
            return False
        return True

    async def _post(self, item: Owed, message: Outgoing) -> MessageRef:
        dm = await self._client.create_dm(discord.Object(message.user))
        sent = await Channel(self._client, dm.id).post_all(payloads(message), item.nonce)
        return MessageRef(dm.id, sent.id)
