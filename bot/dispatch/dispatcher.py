"""The one path of every command, button and form: move, commit, card, delivery."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bot.cards.actions import ACTIONS, ONCE, STALE, ActionCall, View
from bot.cards.card import Card, Form, Ping
from bot.cards.parcels import LONG_CALL, Packer, Parcel, Route
from bot.cards.render import refusal_card
from bot.cards.telling import cards_of, tell
from bot.delivery.courier import Courier
from bot.delivery.outbox import stored
from bot.delivery.reply import Reply
from bot.dispatch.clicks import Clicks
from bot.dispatch.gate import Gate
from bot.dispatch.interactions import actor_of, form_fields, pressed
from bot.dispatch.scheduler import Scheduler
from bot.store.batch import Batch
from bot.store.errors import StoreError, is_outage, unavailable
from bot.store.loader import TableLoader
from bot.store.records import StoredRecords
from bot.store.saving import Entry, keep_long_calls, save
from bot.store.store import Store
from rules.dice.source import Dice
from rules.engine.play import Play
from rules.errors import RuleError
from rules.moves.step import Move, Step, run
from rules.state.actor import Actor

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

ALREADY_DONE = "You already pressed that, so it counts once. /conflict show has the latest."
NOT_SAVED = "Something went wrong, and nothing was saved. Try again in a moment."


class RepeatedEventError(Exception):
    """Discord sent the same interaction again. Its first copy does the answering."""


@dataclass(frozen=True, slots=True)
class Played:
    step: Step
    parcels: list[Parcel]
    at: float
    saved: bool


class Dispatcher:
    def __init__(
        self,
        store: Store,
        courier: Courier,
        scheduler: Scheduler,
        make_dice: Callable[[bytes], Dice],
        clock: Callable[[], float],
    ) -> None:
        self.store = store
        self.courier = courier
        self.scheduler = scheduler
        self.clock = clock
        self.gate = Gate(clock)
        self.errands: dict[str, Callable[[discord.Interaction], Awaitable[None]]] = {}
        """What the few buttons that are not moves do, by their encoded call."""
        self.finishers: dict[str, Callable[[discord.Interaction, Any], Awaitable[None]]] = {}
        """By a view's name: what answers with its result, when that is too slow for a reader."""
        self._make_dice = make_dice
        self._clicks = Clicks(clock)
        scheduler.add(self.gate.tidy)
        scheduler.add(self._clicks.tidy)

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
        await self._view(interaction, actor_of(interaction), lambda p: view(p, *args, **kwargs))

    async def consult(self, actor: Actor, view: Callable[[Play], T]) -> T:
        """Ask a question of the actor's table, off the writer."""

        def read(connection: Connection) -> T:
            loader = TableLoader(connection, [actor])
            dice = Dice(secrets.token_bytes(32))
            return view(Play(loader.table_for(actor), actor, dice, StoredRecords(loader, actor)))

        try:
            return await self.store.read(read)
        except Exception as error:
            if is_outage(error):
                raise unavailable(error) from None
            raise

    async def check_board(self, interaction: discord.Interaction) -> None:
        """Post this channel's board again if it has been deleted."""
        actor = actor_of(interaction)
        with suppress(StoreError):
            # Through the writer, so that this table cannot overtake a newer one.
            table = await self.store.writer.submit(
                lambda batch: batch.loader.table_for(actor), actor
            )
            if table is not None:
                await self.courier.check_board(table, Reply.of(interaction))

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a form."""
        text = pressed(interaction)
        if errand := self.errands.get(text):
            await errand(interaction)
            return
        if text.startswith(LONG_CALL):
            text = await self.store.long_call(text) or STALE
        call = ActionCall.decode(text)
        action = ACTIONS[call.action]
        actor = actor_of(interaction, call.acting_as, call.says)
        move = action.bind(call, form_fields(interaction))
        if finish := self.finishers.get(call.action):
            await finish(interaction, await self.consult(actor, move))
        elif isinstance(action, View):
            await self._view(interaction, actor, move, call)
        else:
            await self._play(interaction, actor, move, call.panel)

    async def show(
        self,
        interaction: discord.Interaction,
        *cards: Card,
        files: Sequence[discord.File] = (),
        in_place: bool = False,
    ) -> None:
        """Answer with cards that no move has to be saved for. Files go with the first."""
        packer, reply = Packer(interaction.user.id), Reply.of(interaction)
        parcels = packer.pack(cards, interaction.channel_id or 0)
        await self._keep_long_calls(interaction, packer)
        await self.courier.answer(reply, parcels, files, in_place)

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        """Where every refusal and every bug ends up."""
        if isinstance(error, RepeatedEventError):
            Reply.of(interaction).abandon()
            return
        if not isinstance(error, RuleError):
            log.error("Interaction %s failed", interaction.id, exc_info=error)
            error = RuleError(NOT_SAVED)
        try:
            await self.show(interaction, replace(refusal_card(error).as_question(), private=True))
        except StoreError as failure:
            await Reply.of(interaction).note(str(failure))

    async def drain(self) -> None:
        """Turn new actions away, and finish the ones that have begun."""
        await self.gate.close()
        await self.courier.outbox.drain()

    async def _play(
        self, interaction: discord.Interaction, actor: Actor, move: Move, panel: str = ""
    ) -> None:
        reply, action = Reply.of(interaction), self._clicks.action_of(interaction, panel == ONCE)
        redraw = partial(self._redraw_panel, interaction, actor, panel)
        seed = secrets.token_bytes(32)  # Fixed now, as a retried transaction reruns the move.
        outbox = self.courier.outbox

        def work(batch: Batch) -> Played | Exception:
            if action in batch.done:
                repeated = batch.done[action] == interaction.id
                return RepeatedEventError() if repeated else RuleError(ALREADY_DONE)
            try:
                table = batch.loader.table_for(actor)
                records = StoredRecords(batch.loader, actor, batch.flush)
                step = run(move, table, actor, self._make_dice(seed), records)
                telling = tell(step)
            except SQLAlchemyError:
                raise
            except Exception as error:
                return error  # It has written nothing, so the rest of its batch can go ahead.
            at = self.clock()
            saved = bool(telling.line or step.kept) or step.table is not table
            if saved:
                owed = [stored(parcel) for parcel in telling.parcels]
                line, chronicle, calls = telling.line, telling.chronicle, telling.long_calls
                save(batch, step, Entry(action, interaction.id, at, line, chronicle, owed, calls))
                outbox.hold(action, interaction.id)
            else:
                keep_long_calls(batch, actor.guild, actor.user, telling.long_calls)
            return Played(step, telling.parcels, at, saved)

        try:
            played = await self.store.writer.submit(work, actor, action)
            if isinstance(played, Exception):
                if isinstance(played, RuleError) and panel != ONCE:
                    await redraw()
                raise played
            if played.saved:
                await self.courier.deliver(
                    reply, action, played.at, played.step, played.parcels, redraw
                )
            else:
                await self.courier.answer(reply, played.parcels)
        finally:
            outbox.release(action, interaction.id)

    async def _redraw_panel(
        self, interaction: discord.Interaction, actor: Actor, panel: str
    ) -> None:
        """Bring the private card that was pressed up to date, or take its buttons away."""
        reply = Reply.of(interaction)
        if not (panel and reply.from_private_message):
            return
        parcel, packer = Parcel(Route.ACTOR, actor.channel, actor.user), Packer(actor.user)
        if isinstance(look := ACTIONS.get(panel), View):
            with suppress(RuleError):
                card = await self.consult(actor, look.bind(look(), {}))
                if isinstance(card, Card):
                    drawn = packer.pack([card], actor.channel)[0]
                    await self._keep_long_calls(interaction, packer)
                    parcel = drawn
        await reply.redraw_pressed(parcel)

    async def _view(
        self,
        interaction: discord.Interaction,
        actor: Actor,
        view: Move,
        pressed: ActionCall | None = None,
    ) -> None:
        def cards_or_form(play: Play) -> Form | list[Card]:
            seen = view(play)
            if isinstance(seen, Form):
                return replace(seen, call=seen.call.on(pressed.panel)) if pressed else seen
            if isinstance(seen, Card):
                return [seen.as_question() if pressed else seen]
            return [card.as_question() for card in cards_of(play.events, play.maybe_table)]

        reply = Reply.of(interaction)
        seen = await self.consult(actor, cards_or_form)
        if isinstance(seen, Form):
            packer = Packer(actor.user)
            form = packer.form(seen)
            await self._keep_long_calls(interaction, packer)
            await reply.open_form(form)
            return
        cards = [replace(card.saying(actor.says), private=True, ping=Ping()) for card in seen]
        await self.show(interaction, *cards, in_place=reply.from_private_message)

    async def _keep_long_calls(self, interaction: discord.Interaction, packer: Packer) -> None:
        if calls := packer.long_calls:
            guild, user = interaction.guild_id, interaction.user.id
            await self.store.writer.submit(lambda batch: keep_long_calls(batch, guild, user, calls))
