"""Committing a move. A command, a button and a job all come through here."""

import secrets

from sqlalchemy.exc import SQLAlchemyError

from bot.cards.announcement import announce
from bot.cards.outgoing import Outgoing, long_calls
from bot.delivery.stored import stored
from bot.store.batch import Batch
from bot.store.records import StoredRecords
from bot.store.saving import Entry, keep_long_calls, save
from rules.dice.source import Dice
from rules.frozen import frozen
from rules.moves.step import Move, Step, run
from rules.state.actor import Actor
from rules.state.table import Table


@frozen
class Occasion:
    action: int
    """The journal takes each once. A job's is negative."""
    interaction: int
    at: float
    dice: Dice


@frozen
class Committed:
    step: Step
    messages: list[Outgoing]
    occasion: Occasion
    saved: bool
    """False if it changed nothing, so that its messages are only an answer."""


def commit(
    batch: Batch, move: Move, actor: Actor, occasion: Occasion, table: Table | None = None
) -> Committed | Exception:
    """Run a move, by default on the actor's table, and save it with the messages that it owes.

    A refusal or a bug is returned: it has written nothing, so the rest of its batch can go ahead.
    """
    try:
        table = table or batch.loader.table_for(actor)
        records = StoredRecords(batch.loader, actor, batch.flush)
        step = run(move, table, actor, occasion.dice, records)
        told = announce(step)
    except SQLAlchemyError:
        raise
    except Exception as error:
        return error
    saved = bool(told.line or step.kept) or step.table is not table or occasion.action < 0
    calls = long_calls(told.messages)
    if saved:
        owed = [stored(message) for message in told.messages]
        when = occasion.action, occasion.interaction, occasion.at
        save(batch, step, Entry(*when, told.line, told.chronicle, told.story, owed, calls))
    else:
        keep_long_calls(batch, actor.guild, actor.user, calls)
    return Committed(step, told.messages, occasion, saved)


def commit_for_job(batch: Batch, move: Move, actor: Actor, table: Table | None, now: float) -> None:
    """With nobody to answer, its messages wait for the next sweep."""
    occasion = Occasion(-1 - secrets.randbits(62), 0, now, Dice(secrets.token_bytes(32)))
    if isinstance(failure := commit(batch, move, actor, occasion, table), Exception):
        raise failure
