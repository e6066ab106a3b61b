"""A whole campaign in bulk: read for an export, written by an import."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, select

from bot.store.engines import upsert
from bot.store.loader import BODIES
from bot.store.prepared import write
from bot.store.schema import documents, journal, metadata
from rules.state.campaign import Campaign

PAGE = 1000

Rows = Sequence[Row[*tuple[Any, ...]]]


def of_campaign(campaign: Campaign) -> tuple[Any, ...]:
    return journal.c.guild == campaign.guild, journal.c.campaign == campaign.id


def all_documents(connection: Connection, campaign: str) -> list[tuple[str, int, str]]:
    """The key, schema and body of each, the fallen and idle scenes too."""
    return [(*row,) for row in connection.execute(BODIES.where(documents.c.campaign == campaign))]


def channels(connection: Connection, campaign: Campaign, user: int) -> Rows:
    """Where it was played, oldest first: `channel`, its `latest` row, and `visits` by the user."""
    query = select(
        journal.c.channel,
        func.max(journal.c.id).label("latest"),
        func.count().filter(journal.c.user == user).label("visits"),
    )
    query = query.where(*of_campaign(campaign)).group_by(journal.c.channel)
    return connection.execute(query.order_by(func.min(journal.c.id))).all()


def page(connection: Connection, campaign: Campaign, after: int, until: int) -> Rows:
    query = select(journal).where(*of_campaign(campaign), journal.c.id.between(after + 1, until))
    return connection.execute(query.order_by(journal.c.id).limit(PAGE)).all()


def append(
    connection: Connection, rows: Sequence[dict[str, Any]], table: str = journal.name
) -> None:
    write(connection, upsert(connection, metadata.tables[table]), rows)
