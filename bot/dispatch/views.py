"""Answers that save nothing: views, forms, refusals and redrawn panels."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import discord
from sqlalchemy import Connection

from bot.cards.actions import ACTIONS, LONG_CALL, ONCE, ActionCall, View
from bot.cards.announcement import address, cards_of
from bot.cards.card import Card, Ping
from bot.cards.forms import Form
from bot.cards.outgoing import Outgoing, Route, grouped, long_calls
from bot.cards.paging import panel_call, turned_to
from bot.delivery.reply import Reply
from bot.delivery.sender import Sender
from bot.dispatch.drafts import Drafts
from bot.dispatch.interactions import actor_of
from bot.store.errors import is_outage, unavailable
from bot.store.loader import TableLoader
from bot.store.records import StoredRecords
from bot.store.saving import keep_long_calls
from bot.store.store import Store
from rules.dice.source import Dice
from rules.engine.play import Play
from rules.errors import RuleError
from rules.moves.step import Move
from rules.state.actor import Actor

T = TypeVar("T")


class Views:
    def __init__(self, store: Store, sender: Sender, drafts: Drafts) -> None:
        self._store = store
        self._sender = sender
        self._drafts = drafts

    async def consult(self, actor: Actor, view: Callable[[Play], T]) -> T:
        """Ask a question of the actor's table, off the writer."""

        def read(connection: Connection) -> T:
            loader = TableLoader(connection, [actor])
            dice = Dice(secrets.token_bytes(32))
            return view(Play(loader.table_for(actor), actor, dice, StoredRecords(loader, actor)))

        try:
            return await self._store.read(read)
        except Exception as error:
            if is_outage(error):
                raise unavailable(error) from None
            raise

    async def show(
        self,
        interaction: discord.Interaction,
        *cards: Card,
        in_place: bool = False,
    ) -> None:
        """Answer with cards that no move has to be saved for."""
        messages = grouped(cards, interaction.channel_id or 0, interaction.user.id)
        if any(message.route is Route.TABLE for message in messages):
            actor = actor_of(interaction)
            address(messages, actor, await self.consult(actor, lambda play: play.maybe_table))
        await self._keep(interaction, long_calls(messages))
        await self._sender.answer(Reply.of(interaction), messages, in_place)

    async def view(
        self,
        interaction: discord.Interaction,
        actor: Actor,
        view: Move,
        call: ActionCall | None = None,
    ) -> None:
        """`call` is the view as a control would ask for it, by which its pages are turned."""

        def cards_or_form(play: Play) -> Form | list[Card]:
            seen = view(play)
            if isinstance(seen, Form):
                return replace(seen, call=seen.call.on(call.panel)) if call else seen
            if not isinstance(seen, Card):
                return [card.as_question() for card in cards_of(play.events, play.maybe_table)]
            if call is None:
                return [seen]
            asks = call.panel == ONCE if call.page else interaction.command is None
            return [turned_to(seen, call).as_question() if asks else turned_to(seen, call)]

        reply = Reply.of(interaction)
        seen = await self.consult(actor, cards_or_form)
        if isinstance(seen, Form):
            if (id := seen.call.id_for(actor.user)).startswith(LONG_CALL):
                await self._keep(interaction, {id: seen.call.encode()})
            self._drafts.opened(actor.user, seen)
            await reply.open_form(seen)
            return
        cards = [replace(card.saying(actor.says), private=True, ping=Ping()) for card in seen]
        await self.show(interaction, *cards, in_place=reply.from_private_message)

    async def redraw(self, interaction: discord.Interaction, actor: Actor, panel: str) -> None:
        """Bring the private card that was pressed up to date, or take a spent card's buttons."""
        reply = Reply.of(interaction)
        if not (panel == ONCE or (panel and reply.from_private_message)):
            return
        message = Outgoing(Route.ACTOR, actor.channel, actor.user)
        call = panel_call(panel).as_(actor.acting_as or "")
        if isinstance(view := ACTIONS.get(call.action), View):
            with suppress(RuleError):
                if isinstance(card := await self.consult(actor, view.bind(call, {})), Card):
                    drawn = replace(message, cards=[turned_to(card, call).as_question()])
                    await self._keep(interaction, long_calls([drawn]))
                    message = drawn
        await reply.redraw_pressed(message)

    async def _keep(self, interaction: discord.Interaction, calls: Mapping[str, str]) -> None:
        if calls:
            whose = interaction.guild_id, interaction.user.id
            await self._store.writer.submit(lambda batch: keep_long_calls(batch, *whose, calls))
