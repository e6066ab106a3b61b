"""`/privacy`'s Erase: one person's data, on every server. Cut short, it can be run again."""

import secrets
from dataclasses import replace
from functools import partial

from sqlalchemy import delete

from bot.cards.markup import esc, mention
from bot.cards.telling import tell
from bot.delivery.outbox import stored
from bot.store import deletion, history, people, schema
from bot.store.batch import Batch
from bot.store.records import StoredRecords
from bot.store.saving import Entry, save
from bot.store.store import Store
from rules.dice.source import Dice
from rules.moves import erasure
from rules.moves.step import run
from rules.state.actor import Actor
from rules.state.documents import assemble


async def erase_person(store: Store, user: int, name: str, now: float) -> None:
    for guild, campaign in await store.read(people.campaigns_of, user):
        names = {name, *await store.read(people.characters_of, user, [campaign])}
        # A name such as "7" or "A" identifies nobody, and replacing it would garble the log.
        names = {name for name in names if sum(map(str.isalpha, name)) > 1}
        words = [mention(user), *names, *map(esc, names)]
        rows = await store.read(people.lines_naming, guild, campaign, words)
        for start in range(0, len(rows), history.PAGE):
            reword = partial(erasure.without, words)
            await store.write(people.reword, rows[start : start + history.PAGE], reword)
        nobody = Actor(user=0, name=erasure.SOMEONE, guild=guild, channel=erasure.NOWHERE)
        await store.writer.submit(partial(_leave_all, nobody, campaign, user, words, now), nobody)
    await deletion.erase_journal(store, schema.journal.c.user == user)
    await store.write(people.erase_the_rest, user)


def _leave_all(
    actor: Actor, campaign: str, user: int, names: list[str], now: float, batch: Batch
) -> None:
    """One move in each channel, as leaving can turn over a roll that only its channel may read."""
    batch.flush()
    if table := batch.loader.table(campaign, actor.channel):
        for channel in erasure.places_of(table, user):
            _leave(replace(actor, channel=channel), campaign, user, names, now, batch)
    # Any earlier state of the campaign may hold their characters.
    batch.direct().execute(delete(schema.undo).where(schema.undo.c.campaign == campaign))


def _leave(
    actor: Actor, campaign: str, user: int, names: list[str], now: float, batch: Batch
) -> None:
    """What the tables are to be told is saved as owed, for whichever process serves them."""
    documents = history.all_documents(batch.direct(), campaign)
    batch.loader.table(campaign, actor.channel)  # Saving compares with what the loader holds.
    step = run(
        lambda play: erasure.forget(play, user, names),
        assemble(documents, actor.channel),
        actor,
        Dice(secrets.token_bytes(32)),
        StoredRecords(batch.loader, actor, batch.flush),
    )
    telling = tell(step)
    owed = [stored(parcel) for parcel in telling.parcels if parcel.user != user]
    save(batch, step, Entry(-secrets.randbits(62), 0, now, "", "", owed, telling.long_calls))
