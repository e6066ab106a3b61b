"""`/privacy`'s Erase: one person's data, on every server. Every step can be run again."""

import logging
from dataclasses import replace
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from bot.dispatch.commit import commit_for_job
from bot.store import deletion, people, schema
from bot.store.batch import Batch
from bot.store.errors import DamagedError, StoreError, is_outage
from bot.store.redacting import Redactor
from bot.store.store import Store
from rules.moves import erasure
from rules.moves.step import Move
from rules.state.actor import Actor
from rules.state.documents import changes
from rules.state.redaction import Redaction
from rules.state.table import Table

log = logging.getLogger(__name__)

RESUME_AFTER = 120
"""Seconds. Until then, whichever process began an erasure may still be at it."""


class CutShortError(Exception):
    """The erasure has begun, and `finish_erasures` will finish it."""


async def erase_person(store: Store, user: int, now: float) -> int:
    """Returns how many documents are left, which name them and cannot be read."""
    await store.write(people.note_erasing, user, now)
    try:
        return await _erase(store, user, now)
    except Exception as error:
        if not (isinstance(error, StoreError) or is_outage(error)):
            raise
        raise CutShortError from error


async def finish_erasures(store: Store, now: float) -> None:
    """Finish whatever a crash, an outage or a long read has cut short."""
    for user in await store.read(people.erasing_since, now - RESUME_AFTER):
        await erase_person(store, user, now)
    store.purged = store.purged or await store.purge()


async def _erase(store: Store, user: int, now: float) -> int:
    damaged = 0
    for guild, campaign in await store.read(people.campaigns_of, user):
        damaged += await _erase_in(store, guild, campaign, user, now)
    for guild, campaign, channel, rolls in await store.read(people.covered_rolls, user):
        nobody, move = _nobody(guild, channel), partial(erasure.withdraw_rolls, count=rolls)
        await store.writer.submit(partial(_try, move, nobody, campaign, now), nobody)
    await deletion.erase_journal(store, schema.journal.c.user == user)
    await store.write(people.erase_the_rest, user)
    store.purged = await store.purge()
    return damaged


async def _erase_in(store: Store, guild: int, campaign: str, user: int, now: float) -> int:
    """The log comes first, while their characters are there to tell which names are theirs."""
    nobody = _nobody(guild, erasure.NOWHERE)
    await store.write(people.note_campaign, user, guild, campaign)
    redaction = await store.read(lambda c: Redaction.of(user, people.characters_in(c, campaign)))
    redactor, logged, fallen = Redactor(guild, campaign, redaction), 0, ""
    while entry := await store.write(redactor.log, logged):
        logged = entry
    while key := await store.write(redactor.others_fallen, fallen):
        fallen = key
    leave = partial(_leave, nobody, campaign, redaction, logged, now)
    return await store.writer.submit(leave, nobody)


def _nobody(guild: int, channel: int) -> Actor:
    return Actor(user=0, name="", guild=guild, channel=channel)


def _leave(
    nobody: Actor, campaign: str, redaction: Redaction, logged: int, now: float, batch: Batch
) -> int:
    """All the rest of one campaign, in one transaction."""
    user = redaction.user
    may_have_changed = schema.documents.c.live | people.naming(user)
    current = list(people.characters_in(batch.direct(), campaign, may_have_changed))
    before = _table(batch, campaign, erasure.NOWHERE)
    # One move in each channel, as leaving can turn over a roll that only its channel may read.
    for channel in erasure.places_of(before, user) if before else ():
        move = partial(erasure.leave, user=user)
        _try(move, replace(nobody, channel=channel), campaign, now, batch)
    after = _table(batch, campaign, erasure.NOWHERE)
    changed = {key for key, _ in changes(before, after)} if after else set()
    theirs = [who for who in current if who.is_pc and who.owner == user]
    redactor = Redactor(nobody.guild or 0, campaign, redaction.updated(current))
    connection = batch.direct()
    while reached := redactor.log(connection, logged):
        logged = reached
    damaged = redactor.documents(connection, partial(erasure.released, user=user, gone=theirs))
    redactor.undo(connection, changed)
    redactor.secrets(connection, [who.id for who in theirs])
    redactor.messages(connection)
    return damaged


def _try(move: Move, nobody: Actor, campaign: str | None, now: float, batch: Batch) -> None:
    """Telling a table is a courtesy: no damage, refusal or bug there can stop an erasure."""
    table = _table(batch, campaign, nobody.channel) if campaign else None
    try:
        commit_for_job(batch, move, nobody, table, now)
    except SQLAlchemyError:
        raise
    except DamagedError:
        pass  # Already logged.
    except Exception:
        log.exception("A table on server %s could not be told of an erasure", nobody.guild)


def _table(batch: Batch, campaign: str, channel: int) -> Table | None:
    batch.direct()
    try:
        return batch.loader.table(campaign, channel)
    except DamagedError:
        return None
