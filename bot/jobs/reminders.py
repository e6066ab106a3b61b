"""One reminder for each wait that outlasts a campaign's `reminder` rule."""

import logging
import secrets
from functools import partial

import orjson
from sqlalchemy import ColumnElement, Connection, Text, and_, cast, or_, select

from bot.cards.following import follow
from bot.cards.parcels import Packer
from bot.cards.waits import reminder_cards
from bot.delivery.outbox import stored
from bot.dispatch.dispatcher import Dispatcher
from bot.store.batch import Batch
from bot.store.loader import TableLoader
from bot.store.saving import keep_long_calls
from bot.store.schema import documents, owed, reminders
from bot.store.waiting import channel_of, playing_at
from rules.errors import RuleError
from rules.moves.waits import MOST_AT_ONCE, Wait, waits_at
from rules.state.house_rules import REMINDER
from rules.state.table import Table

log = logging.getLogger(__name__)

HOUR = 3600
NOBODY = 0

_SCENE, _CAMPAIGN = documents.alias("scene"), documents.alias("rules")
_SCENES = _SCENE.join(
    _CAMPAIGN, and_(_CAMPAIGN.c.campaign == _SCENE.c.campaign, _CAMPAIGN.c.key == "campaign")
).outerjoin(
    reminders,
    and_(
        reminders.c.campaign == _SCENE.c.campaign,
        _SCENE.c.key == "scene:" + cast(reminders.c.channel, Text),
    ),
)


async def send_reminders(dispatcher: Dispatcher) -> None:
    store, now = dispatcher.store, dispatcher.clock()
    sent = False
    for campaign, key in await store.read(_worth_a_look, store.shards.serve(_SCENE.c.guild), now):
        try:
            sent |= await store.writer.submit(partial(_look, campaign=campaign, key=key, now=now))
        except RuleError as error:
            log.warning("Could not look for reminders in %s: %s", key, error)
    if sent:
        await dispatcher.courier.sweep()


def _worth_a_look(
    connection: Connection, served: ColumnElement[bool], now: float
) -> list[tuple[str, str]]:
    """The scenes of campaigns with the rule that have changed, or whose reminder is due."""
    seen = reminders.c.seen
    changed = or_(seen.is_(None), seen < _SCENE.c.updated, seen < _CAMPAIGN.c.updated)
    query = (
        select(_SCENE.c.campaign, _SCENE.c.key)
        .select_from(_SCENES)
        .where(served, _SCENE.c.live, _SCENE.c.key.startswith("scene:"))
        .where(_CAMPAIGN.c.body.contains(f'"{REMINDER.name}":'), changed | (reminders.c.due <= now))
    )
    return [(campaign, key) for campaign, key in connection.execute(query)]


def _look(batch: Batch, campaign: str, key: str, now: float) -> bool:
    """Note new waits and queue what is due, in one transaction, so that none is sent twice."""
    connection, channel = batch.direct(), channel_of(key)
    query = select(_SCENE.c.guild, _SCENE.c.updated, _CAMPAIGN.c.updated, reminders.c.waits)
    that = (_SCENE.c.campaign == campaign, _SCENE.c.key == key)
    if (row := connection.execute(query.select_from(_SCENES).where(*that)).first()) is None:
        return False
    guild, changed, rules_changed, noted = row
    table = playing_at(TableLoader(connection, ()), campaign, channel)
    hours = int(table.rule(REMINDER)) if table else 0
    waits = waits_at(table) if table and hours else []
    earlier = orjson.loads(noted or "{}")
    since = {wait.key: earlier.get(wait.key, changed) for wait in waits}
    late = [w for w in waits if since[w.key] is not None and since[w.key] + hours * HOUR <= now]
    since |= {wait.key: None for wait in late[:MOST_AT_ONCE]}
    due = [began + hours * HOUR for began in since.values() if began is not None]
    where = {"campaign": campaign, "channel": channel, "guild": guild}
    times = {"seen": max(changed, rules_changed), "due": min(due, default=None)}
    batch.add(reminders, where | times | {"waits": orjson.dumps(since).decode()})
    if table and late:
        _queue(batch, table, late[:MOST_AT_ONCE], hours, now)
    return bool(late)


def _queue(batch: Batch, table: Table, late: list[Wait], hours: int, now: float) -> None:
    packer, guild = Packer(NOBODY), table.campaign.guild
    # Negative, as no interaction's action is.
    action = -1 - secrets.randbits(62)
    where = {"guild": guild, "campaign": table.campaign.id, "user": NOBODY, "at": now}
    parcels = packer.pack(reminder_cards(table, late, hours), table.channel)
    follow(parcels, table)
    for number, parcel in enumerate(parcels):
        batch.add(owed, where | {"action": action, "number": number, "parcel": stored(parcel)})
    keep_long_calls(batch, guild, NOBODY, packer.long_calls)
