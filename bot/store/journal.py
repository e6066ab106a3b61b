"""Reading the journal: a channel's log, and a player's recent rolls and luck."""

from collections.abc import Sequence

import orjson
from sqlalchemy import Connection, func, select

from bot.store.schema import IN_THE_STORY, erasures, journal
from rules.state.actor import Actor
from rules.state.log import PAGE, Logged, LogPage, Outline, Passage
from rules.stored_message import from_json

LUCK_ROLLS = 2000
TALLY_LENGTH = 150
"""Room for about a dozen sizes of die. A roll with more is left out, to keep `/luck` cheap."""
_RECENT_ACTIONS = 200

_row = journal.c


def log_page(
    connection: Connection, actor: Actor, gm_of: str | None, start: int | None, since_mine: bool
) -> LogPage:
    """Entries are counted among those that the actor may see, so a gap can tell of nothing."""
    allowed = ~_row.private | (_row.campaign == gm_of) if gm_of else ~_row.private
    # A deleted campaign's log takes a moment to go, and an imported one's a moment to come.
    absent = select(erasures.c.campaign).where(erasures.c.guild == actor.guild)
    present = _row.campaign.is_(None) | _row.campaign.not_in(absent)
    visible = (_row.channel == actor.channel, _row.line != "", allowed, present)
    mine = select(_row.id).where(*visible, _row.user == actor.user).order_by(_row.id.desc())
    up_to_mine = _row.id <= mine.limit(1).correlate(None).scalar_subquery()
    counts = select(func.count(), func.count().filter(up_to_mine)).where(*visible)
    total, seen = connection.execute(counts).one()
    if since_mine:
        start = seen
    elif start is None or not 0 <= start < total:
        start = max(total - PAGE, 0)
    # From the newest end, where nearly every page that is asked for lies.
    end = min(start + PAGE, total)
    entries = select(_row.at, _row.line, _row.undone, _row.private, _row.story).where(*visible)
    rows = connection.execute(
        entries.order_by(_row.id.desc()).offset(total - end).limit(end - start)
    )
    logged = [Logged(r.at, from_json(r.line), r.undone, r.private, r.story or "") for r in rows]
    return LogPage(logged[::-1], start, total, seen)


def story_outline(
    connection: Connection, channel: int, campaign: str | None, before: float | None, most: int
) -> list[Outline]:
    """The newest passages that everyone in the channel was told, oldest first."""
    size = func.coalesce(func.length(_row.story), 0) + func.coalesce(func.length(_row.chronicle), 0)
    query = select(_row.id, _row.at, size).where(
        _row.channel == channel, IN_THE_STORY, ~_row.private, ~_row.undone
    )
    # What was said here before the channel had any campaign is part of it too.
    query = query.where(_row.campaign.is_(None) | (_row.campaign == campaign))
    query = query if before is None else query.where(_row.at < before)
    rows = connection.execute(query.order_by(_row.id.desc()).limit(most)).all()
    return [Outline(*row) for row in reversed(rows)]


def passages(connection: Connection, ids: Sequence[int]) -> list[Passage]:
    query = select(_row.at, _row.line, _row.story, _row.chronicle)
    rows = connection.execute(query.where(_row.id.in_(ids)).order_by(_row.id))
    return [
        Passage(at, from_json(line), story or "", from_json(told)) for at, line, story, told in rows
    ]


def recent_rolls(connection: Connection, actor: Actor) -> list[str]:
    """What the actor last typed for open rolls on this server (or in DMs), newest first."""
    latest = select(_row.guild, _row.dice).where(_row.user == actor.user).order_by(_row.id.desc())
    rows = connection.execute(latest.limit(_RECENT_ACTIONS))
    return [dice for guild, dice in rows if dice and guild == actor.guild]


def public_dice(
    connection: Connection, user: int, guild: int | None, channel: int | None
) -> tuple[dict[int, tuple[int, int]], int]:
    """{sides: (count, sum)} over a player's latest open rolls, and how many rolls that is."""
    place = _row.guild == guild if channel is None else _row.channel == channel
    tallied = func.length(_row.faces) <= TALLY_LENGTH
    query = select(_row.faces).where(_row.user == user, place, tallied)
    rolls = connection.scalars(query.order_by(_row.id.desc()).limit(LUCK_ROLLS)).all()
    tallies: dict[int, tuple[int, int]] = {}
    for faces in rolls:
        for sides, count, total in orjson.loads(faces):
            counted, summed = tallies.get(sides, (0, 0))
            tallies[sides] = counted + count, summed + total
    return tallies, len(rolls)
