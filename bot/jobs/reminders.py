"""One reminder for each wait that outlasts a campaign's `reminder` rule."""

import logging
from functools import partial

import orjson
from sqlalchemy import ColumnElement, Connection, Text, and_, cast, or_, select

from bot.delivery.sender import Sender
from bot.dispatch.commit import commit_for_job
from bot.store.batch import Batch
from bot.store.loader import TableLoader
from bot.store.schema import documents, reminders
from bot.store.store import Store
from bot.store.waiting import channel_of, playing_at
from rules.errors import RuleError
from rules.moves.reminders import remind
from rules.moves.waits import MOST_AT_ONCE, waits_at
from rules.state.actor import Actor
from rules.state.house_rules import REMINDER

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


async def send_reminders(store: Store, sender: Sender, now: float) -> None:
    sent = False
    for campaign, key in await store.read(
        _scenes_to_check, store.shards.serve(_SCENE.c.guild), now
    ):
        try:
            sent |= await store.writer.submit(partial(_check, campaign=campaign, key=key, now=now))
        except RuleError as error:
            log.warning("Could not check for reminders in %s: %s", key, error)
    if sent:
        await sender.sweep()


def _scenes_to_check(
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


def _check(batch: Batch, campaign: str, key: str, now: float) -> bool:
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
        move = partial(remind, late=late[:MOST_AT_ONCE], hours=hours)
        commit_for_job(batch, move, Actor(NOBODY, "", guild, channel), table, now)
    return bool(late)
