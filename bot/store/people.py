"""What is stored about one person, on every server."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, select, union

from bot.store import assets, schema
from bot.store.engines import upsert
from bot.store.history import Rows
from bot.store.loader import BODIES, readable
from bot.store.message_refs import forget_dms, forget_stories
from bot.store.schema import documents, journal, macros, memos, people, reveals, secrets
from rules.state.assets import Asset
from rules.state.character import Character
from rules.state.secrets import FREE_ROLL


@dataclass(frozen=True, slots=True)
class Holdings:
    characters: list[str]
    campaigns: int
    actions: int
    hidden_rolls: int
    macros: int
    assets: Mapping[type[Asset], int]


def holdings(connection: Connection, user: int) -> Holdings:
    def count(column: Any) -> int:
        return connection.scalar(select(func.count()).where(column == user)) or 0

    campaigns = [row.campaign for row in campaigns_of(connection, user)]
    return Holdings(
        characters_of(connection, user, campaigns),
        len(campaigns),
        count(journal.c.user),
        count(secrets.c.roller),
        count(macros.c.user),
        assets.authored(connection, user, campaigns),
    )


def characters_of(connection: Connection, user: int, campaigns: Sequence[str]) -> list[str]:
    theirs = BODIES.where(documents.c.campaign.in_(campaigns), naming(user))
    found = readable(connection.execute(theirs))
    return [who.name for who in found if isinstance(who, Character) and who.owner == user]


def campaigns_of(connection: Connection, user: int) -> Rows:
    """The `guild` and `campaign` of each that they acted, rolled or were named in."""
    named = select(people.c.guild, people.c.campaign).where(people.c.user == user)
    acted = select(journal.c.guild, journal.c.campaign).where(
        journal.c.user == user, journal.c.campaign.is_not(None)
    )
    rolled = select(secrets.c.guild, secrets.c.campaign).where(
        secrets.c.roller == user, secrets.c.campaign.is_not(None)
    )
    return connection.execute(union(named, acted, rolled)).all()


def characters_in(connection: Connection, campaign: str, *only: Any) -> Iterator[Character]:
    """One at a time, as there is no limit to the fallen."""
    here = documents.c.campaign == campaign, documents.c.key.startswith("character:")
    found = readable(connection.execute(BODIES.where(*here, *only)))
    return (who for who in found if isinstance(who, Character))


def naming(user: int) -> ColumnElement[bool]:
    """The documents that may."""
    return documents.c.body.contains(str(user))


def covered_rolls(connection: Connection, user: int) -> Rows:
    """The `guild`, `campaign`, `channel` and `rolls` of their unrevealed rolls on servers."""
    place = (secrets.c.guild, secrets.c.campaign, secrets.c.channel)
    query = select(*place, func.count().label("rolls")).where(
        secrets.c.roller == user,
        secrets.c.guild.is_not(None),
        secrets.c.id.startswith(FREE_ROLL),
        ~select(reveals).where(reveals.c.secret == secrets.c.id).exists(),
    )
    return connection.execute(query.group_by(*place)).all()


def note_erasing(connection: Connection, user: int, now: float) -> None:
    connection.execute(upsert(connection, memos), {"key": f"erasing:{user}", "value": str(now)})


def note_campaign(connection: Connection, user: int, guild: int, campaign: str) -> None:
    """So that an erasure which is cut short finds it again, though its log no longer has them."""
    row = {"user": user, "guild": guild, "campaign": campaign}
    connection.execute(upsert(connection, people), row)


def erasing_since(connection: Connection, before: float) -> list[int]:
    """Whose erasures began before then, and never ended."""
    notes = select(memos).where(memos.c.key > "erasing:", memos.c.key < "erasing;")
    return [
        int(key.partition(":")[2]) for key, at in connection.execute(notes) if float(at) < before
    ]


def erase_the_rest(connection: Connection, user: int) -> None:
    """Everything under their id but the journal, once their campaigns have let them go."""
    theirs = secrets.c.roller == user
    connection.execute(
        delete(reveals).where(reveals.c.secret.in_(select(secrets.c.id).where(theirs)))
    )
    connection.execute(delete(secrets).where(theirs))
    forget_dms(connection, user)
    forget_stories(connection, user)
    for table in (macros, people, schema.long_calls, schema.owed):
        connection.execute(delete(table).where(table.c.user == user))
    connection.execute(delete(memos).where(memos.c.key == f"erasing:{user}"))
