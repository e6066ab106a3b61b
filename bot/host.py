"""The one path of every command, button and form: move, commit, card, delivery."""

import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec, TypeVar

import discord
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bot.cards.actions import ACTIONS, STALE, Call, Look
from bot.cards.card import Card, Form, Ping
from bot.cards.parcels import LONG_CALL, Packer, Route
from bot.cards.render import refusal_card
from bot.cards.telling import Telling, cards_of, tell
from bot.chores import Chores
from bot.delivery.courier import Courier, Owed, stored
from bot.delivery.reply import Reply
from bot.requests import action_id, actor_of, form_fields, option, pressed
from bot.store.batch import Batch
from bot.store.records import StoredRecords
from bot.store.saving import Entry, keep_long_calls, save
from bot.store.shelf import Shelf
from bot.store.store import Store
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.table.actor import Actor
from rules.table.play import Play
from rules.table.step import Move, Step, run
from rules.text import clean_story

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
    telling: Telling
    saved: bool


class Host:
    def __init__(
        self,
        store: Store,
        courier: Courier,
        chores: Chores,
        make_dice: Callable[[bytes], Dice],
        clock: Callable[[], float],
    ) -> None:
        self.store = store
        self.courier = courier
        self.chores = chores
        self.clock = clock
        self._make_dice = make_dice

    async def play(
        self,
        interaction: discord.Interaction,
        move: Callable[Concatenate[Play, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Make a move and, once it is saved, tell the table."""
        await self._play(interaction, actor_of(interaction), lambda p: move(p, *args, **kwargs))

    async def look(
        self,
        interaction: discord.Interaction,
        view: Callable[Concatenate[Play, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Privately show the card or form that `view` returns, or its events. Nothing is saved."""
        await self._look(interaction, actor_of(interaction), lambda p: view(p, *args, **kwargs))

    async def consult(self, actor: Actor, view: Callable[[Play], T]) -> T:
        """Ask a question of the actor's table, off the writer."""

        def read(connection: Connection) -> T:
            shelf = Shelf(connection, [actor])
            dice = Dice(secrets.token_bytes(32))
            return view(Play(shelf.table_for(actor), actor, dice, StoredRecords(shelf, actor)))

        return await self.store.read(read)

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a form."""
        text = pressed(interaction)
        if text.startswith(LONG_CALL):
            text = await self.store.long_call(text) or STALE
        call = Call.decode(text)
        action = ACTIONS[call.action]
        handle = self._look if isinstance(action, Look) else self._play
        actor = actor_of(interaction, call.acting_as)
        await handle(interaction, actor, action.bind(call, form_fields(interaction)))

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
        for parcel in parcels:
            await reply.send(await self.courier.uncover(parcel), files, in_place)
            files = ()

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        """Where every refusal and every bug ends up."""
        if isinstance(error, RepeatedEventError):
            Reply.of(interaction).abandon()
            return
        if not isinstance(error, RuleError):
            log.error("Interaction %s failed", interaction.id, exc_info=error)
            error = RuleError(NOT_SAVED)
        try:
            await self.show(interaction, replace(refusal_card(error), private=True))
        except discord.HTTPException as failure:
            log.warning("Interaction %s went unanswered: %s", interaction.id, failure)

    async def _play(self, interaction: discord.Interaction, actor: Actor, move: Move) -> None:
        reply, action = Reply.of(interaction), action_id(interaction)
        say = clean_story(option(interaction, "say") or "")
        seed = secrets.token_bytes(32)  # Fixed now, as a retried transaction reruns the move.

        def work(batch: Batch) -> Played | Exception:
            if action in batch.done:
                repeated = batch.done[action] == interaction.id
                return RepeatedEventError() if repeated else RuleError(ALREADY_DONE)
            try:
                table = batch.shelf.table_for(actor)
                records = StoredRecords(batch.shelf, actor, batch.flush)
                step = run(move, table, actor, self._make_dice(seed), records)
                telling = tell(step, say)
            except SQLAlchemyError:
                raise
            except Exception as error:
                return error  # It has written nothing, so the rest of its batch can go ahead.
            saved = bool(telling.line or step.kept) or step.table is not table
            if saved:
                owed = [stored(parcel) for parcel in telling.parcels]
                entry = Entry(
                    action,
                    interaction.id,
                    self.clock(),
                    telling.line,
                    telling.chronicle,
                    owed,
                    telling.long_calls,
                )
                save(batch, step, entry)
                self.courier.in_hand.add(action)
            else:
                keep_long_calls(batch, actor.guild, actor.user, telling.long_calls)
            return Played(step, telling, saved)

        played = await self.store.writer.submit(work, actor, action)
        if isinstance(played, Exception):
            raise played
        try:
            await self._deliver(reply, action, played)
        finally:
            self.courier.in_hand.discard(action)

    async def _deliver(self, reply: Reply, action: int, played: Played) -> None:
        step, parcels = played.step, played.telling.parcels
        if not played.saved:
            for parcel in parcels:
                await reply.send(parcel)
            return
        for parcel in parcels:
            if parcel.route is Route.BOARD and step.table is not None:
                self.courier.boards.want(step.table.at(parcel.channel))
        self.courier.remember(reply, step.actor.channel, step.actor.user)
        owed = [Owed(action, n, step.actor.guild, parcel) for n, parcel in enumerate(parcels)]
        await self.courier.deliver(owed, reply)
        if step.before and step.table and reply.interaction.message:
            still_open = {prompt.id for prompt in step.table.scene.prompts}
            if settled := {prompt.id for prompt in step.before.scene.prompts} - still_open:
                await reply.retire_controls(settled)

    async def _look(self, interaction: discord.Interaction, actor: Actor, view: Move) -> None:
        def cards_or_form(play: Play) -> Form | list[Card]:
            seen = view(play)
            if isinstance(seen, Form):
                return seen
            return [seen] if isinstance(seen, Card) else cards_of(play.events, play.maybe_table)

        reply = Reply.of(interaction)
        seen = await self.consult(actor, cards_or_form)
        if isinstance(seen, Form):
            packer = Packer(actor.user)
            form = packer.form(seen)
            await self._keep_long_calls(interaction, packer)
            if not await reply.open_form(form):
                raise RuleError("That took too long to open. Try it again.")
            return
        cards = [replace(card, private=True, ping=Ping()) for card in seen]
        await self.show(interaction, *cards, in_place=reply.from_private_message)

    async def _keep_long_calls(self, interaction: discord.Interaction, packer: Packer) -> None:
        if calls := packer.long_calls:
            guild, user = interaction.guild_id, interaction.user.id
            await self.store.writer.submit(lambda batch: keep_long_calls(batch, guild, user, calls))
