"""What is stored about one person, on every server."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, or_, select, union, update

from bot.store import schema
from bot.store.history import Rows
from bot.store.loader import readable
from bot.store.schema import documents, journal, macros, people, reveals, secrets
from bot.store.slots import forget_dms, forget_stories
from rules.state.character import Character


@dataclass(frozen=True, slots=True)
class Holdings:
    characters: list[str]
    campaigns: int
    actions: int
    hidden_rolls: int
    macros: int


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
    )


def characters_of(connection: Connection, user: int, campaigns: Sequence[str]) -> list[str]:
    theirs = select(documents.c.key, documents.c.schema, documents.c.body).where(
        documents.c.campaign.in_(campaigns), documents.c.body.contains(str(user))
    )
    found = readable(connection.execute(theirs))
    return [who.name for who in found if isinstance(who, Character) and who.owner == user]


def campaigns_of(connection: Connection, user: int) -> Rows:
    """The `guild` and `campaign` of each that they acted in or were named in."""
    named = select(people.c.guild, people.c.campaign).where(people.c.user == user)
    acted = select(journal.c.guild, journal.c.campaign).where(
        journal.c.user == user, journal.c.campaign.is_not(None)
    )
    return connection.execute(union(named, acted)).all()


def lines_naming(connection: Connection, guild: int, campaign: str, words: Sequence[str]) -> Rows:
    texts = (journal.c.line, journal.c.chronicle)
    query = select(journal.c.id, *texts).where(
        journal.c.guild == guild,
        journal.c.campaign == campaign,
        or_(*(text.contains(word, autoescape=True) for text in texts for word in words)),
    )
    return connection.execute(query).all()


def reword(connection: Connection, rows: Rows, change: Callable[[str], str]) -> None:
    changed = [
        {"row": id, "line": change(line), "chronicle": chronicle and change(chronicle)}
        for id, line, chronicle in rows
    ]
    connection.execute(update(journal).where(journal.c.id == bindparam("row")), changed)


def erase_the_rest(connection: Connection, user: int) -> None:
    """Everything under their id but the journal, once their campaigns have let them go."""
    # A roll that they made for someone else's character must outlive them, or it is lost.
    in_use = select(documents.c.key).where(
        documents.c.campaign == secrets.c.campaign, documents.c.body.contains(secrets.c.id)
    )
    theirs = secrets.c.roller == user
    connection.execute(update(secrets).where(theirs, in_use.exists()).values(roller=0))
    connection.execute(
        delete(reveals).where(reveals.c.secret.in_(select(secrets.c.id).where(theirs)))
    )
    connection.execute(delete(secrets).where(theirs))
    forget_dms(connection, user)
    forget_stories(connection, user)
    for table in (macros, people, schema.long_calls, schema.owed):
        connection.execute(delete(table).where(table.c.user == user))
