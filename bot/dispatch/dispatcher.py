"""The one path of every command, button and form: move, commit, card, delivery."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Concatenate, ParamSpec

import discord

from bot.cards.actions import ACTIONS, LONG_CALL, ONCE, STALE, ActionCall, Calls, Receiver, View
from bot.cards.render import refusal_card
from bot.delivery.reply import Reply
from bot.delivery.sender import Sender
from bot.dispatch.clicks import Clicks
from bot.dispatch.commit import Committed, Occasion, commit
from bot.dispatch.drafts import REOPEN, Drafts
from bot.dispatch.gate import Gate
from bot.dispatch.interactions import actor_of, form_answers, pressed
from bot.dispatch.views import Views
from bot.store.batch import Batch
from bot.store.errors import StoreError
from bot.store.store import Store
from rules.dice.source import Dice
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves.step import Move
from rules.state.actor import Actor

P = ParamSpec("P")

log = logging.getLogger(__name__)

ALREADY_DONE = _("You already pressed that, so it counts once. /conflict show has the latest.")
NOT_SAVED = _("Something went wrong, and nothing was saved. Try again in a moment.")


class RepeatedEventError(Exception):
    """Discord sent the same interaction again. Its first copy does the answering."""


def _seeds() -> Iterator[bytes]:
    """Dice hash their seed, so one secret and a count are as unguessable as a new secret each."""
    secret = secrets.token_bytes(32)
    return (secret + number.to_bytes(8) for number in count())


class Dispatcher:
    def __init__(
        self,
        store: Store,
        sender: Sender,
        make_dice: Callable[[bytes], Dice],
        clock: Callable[[], float],
    ) -> None:
        self.store = store
        self.sender = sender
        self.clock = clock
        self.gate = Gate(clock)
        self._make_dice = make_dice
        self._seeds = _seeds()
        self._clicks = Clicks(clock)
        self._handlers: dict[str, Receiver] = {}
        self._drafts = Drafts(clock)
        self.handle(REOPEN, self._reopen)
        self._views = Views(store, sender, self._drafts)
        self.consult, self.show = self._views.consult, self._views.show

    def handle(
        self,
        calls: Calls[P],
        handler: Callable[Concatenate[discord.Interaction, P], Awaitable[None]],
    ) -> None:
        """Send a control's presses to a cog, as its commands are sent."""
        self._handlers[calls.name] = Receiver(handler)

    async def play(
        self,
        interaction: discord.Interaction,
        move: Callable[Concatenate[Play, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Make a move and, once it is saved, tell the table."""
        await self._play(interaction, actor_of(interaction), lambda p: move(p, *args, **kwargs))

    async def view(
        self,
        interaction: discord.Interaction,
        view: Callable[Concatenate[Play, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Privately show the card or form that `view` returns, or its events. Nothing is saved."""
        await self._views.view(
            interaction, actor_of(interaction), lambda p: view(p, *args, **kwargs)
        )

    async def check_board(self, interaction: discord.Interaction) -> None:
        """Post this channel's board again if it has been deleted."""
        actor = actor_of(interaction)
        with suppress(StoreError):
            # Through the writer, so that this table cannot overtake a newer one.
            table = await self.store.writer.submit(
                lambda batch: batch.loader.table_for(actor), actor
            )
            if table is not None:
                await self.sender.check_board(table, Reply.of(interaction))

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a form."""
        text = pressed(interaction)
        if text.startswith(LONG_CALL):
            text = await self.store.long_call(text) or ""
        await self.call(interaction, ActionCall.decode(text))
        if interaction.type is discord.InteractionType.modal_submit:
            self._drafts.forget(interaction.user.id)

    async def call(self, interaction: discord.Interaction, call: ActionCall) -> None:
        """Do what a control does. A command comes this way if its answer may need pages."""
        answers = form_answers(interaction)
        if handler := self._handlers.get(call.action):
            await handler.bind(call, answers)(interaction)
            return
        if (action := ACTIONS.get(call.action)) is None:
            raise RuleError(STALE)
        actor, move = actor_of(interaction, call.acting_as, call.says), action.bind(call, answers)
        if isinstance(action, View):
            await self._views.view(interaction, actor, move, call)
        else:
            await self._play(interaction, actor, move, call.panel)

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        """Where every refusal and every bug ends up."""
        if isinstance(error, RepeatedEventError):
            Reply.of(interaction).abandon()
            return
        if not isinstance(error, RuleError):
            log.error("Interaction %s failed", interaction.id, exc_info=error)
            error = RuleError(NOT_SAVED)
        card = refusal_card(error).as_question()
        if interaction.type is discord.InteractionType.modal_submit:
            typed = pressed(interaction), form_answers(interaction)
            back = self._drafts.refused(interaction.user.id, *typed, interaction.id)
            card = replace(card, controls=[*card.controls, *back])
        try:
            await self.show(interaction, replace(card, private=True))
        except StoreError as failure:
            await Reply.of(interaction).note(failure.message)

    async def tidy(self) -> None:
        self.gate.tidy()
        self._clicks.tidy()
        self._drafts.tidy()

    async def drain(self) -> None:
        """Turn new actions away, and finish the ones that have begun."""
        await self.gate.close()
        await self.sender.outbox.drain()

    async def _reopen(self, interaction: discord.Interaction, refusal: int) -> None:
        await Reply.of(interaction).open_form(self._drafts.form(interaction.user.id, refusal))

    async def _play(
        self, interaction: discord.Interaction, actor: Actor, move: Move, panel: str = ""
    ) -> None:
        reply, action = Reply.of(interaction), self._clicks.action_of(interaction, panel == ONCE)
        seed = next(self._seeds)  # Fixed now, as a retried transaction reruns the move.
        outbox = self.sender.outbox

        def work(batch: Batch) -> Committed | Exception:
            if action in batch.done:
                repeated = batch.done[action] == interaction.id
                return RepeatedEventError() if repeated else RuleError(ALREADY_DONE)
            occasion = Occasion(action, interaction.id, self.clock(), self._make_dice(seed))
            made = commit(batch, move, actor, occasion)
            if isinstance(made, Committed) and made.saved:
                outbox.hold(action, interaction.id)
            return made

        try:
            made = await self.store.writer.submit(work, actor, action)
            if isinstance(made, Exception):
                if isinstance(made, RuleError) and panel != ONCE:
                    await self._views.redraw(interaction, actor, panel)
                raise made
            if not made.saved:
                await self.sender.answer(reply, made.messages)
                return
            queued = self.sender.queue(action, made.occasion.at, made.step, made.messages)
            await self._views.redraw(interaction, actor, panel)
            await self.sender.deliver(reply, queued)
        finally:
            outbox.release(action, interaction.id)
