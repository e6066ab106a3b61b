"""Loading tables: two queries, however many moves are waiting."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, literal, select, union_all

from bot.store.errors import damaged
from bot.store.prepared import Query
from bot.store.schema import bindings, documents
from rules.state.actor import Actor
from rules.state.documents import Document, assemble, load, scene_key
from rules.state.table import Table


class Row(NamedTuple):
    schema: int
    stamp: int
    body: str


BODIES = select(documents.c.key, documents.c.schema, documents.c.body)
"""Rows as `load` and `readable` take them."""
_PLACES = Query(
    union_all(
        select(bindings.c.place, bindings.c.guild, bindings.c.campaign, literal(0)).where(
            bindings.c.place.in_(bindparam("places", expanding=True))
        ),
        select(documents.c.holds, documents.c.guild, documents.c.campaign, literal(1)).where(
            documents.c.holds.in_(bindparam("places", expanding=True))
        ),
    )
)
_ROWS = select(
    documents.c.campaign, documents.c.key, documents.c.schema, documents.c.stamp, documents.c.body
).where(documents.c.campaign.in_(bindparam("campaigns", expanding=True)))
_NAMED_ROWS = _ROWS.where(documents.c.key.in_(bindparam("keys", expanding=True)))
_TABLE_ROWS = Query(union_all(_ROWS.where(documents.c.live), _NAMED_ROWS.where(~documents.c.live)))


class TableLoader:
    """The documents that one transaction has read, kept up to date with what it writes."""

    def __init__(self, connection: Connection, actors: Sequence[Actor]) -> None:
        self.connection = connection
        self._actors = [actor for actor in actors if actor.guild is not None]
        self._parents = {actor.channel: actor.parents for actor in self._actors}
        self._campaigns: dict[int, str] | None = None
        self.rows: dict[str, dict[str, Row]] = {}

    def table_for(self, actor: Actor) -> Table | None:
        if actor.guild is None or actor.bot_absent:
            return None
        if self._campaigns is None:
            self._campaigns = self._find_campaigns()
            self._read(set(self._campaigns.values()))
        campaign = self._campaigns.get(actor.channel)
        return self.table(campaign, actor.channel) if campaign else None

    def table(self, campaign: str, channel: int) -> Table | None:
        if campaign not in self.rows:
            self._read([campaign], channel)
        rows = self.rows[campaign]
        return table_of(rows, channel, self._parents) if rows else None

    def named_rows(self, campaign: str, keys: Collection[str]) -> dict[str, Row]:
        """Particular documents, live or not."""
        found = self.connection.execute(_NAMED_ROWS, {"campaigns": [campaign], "keys": list(keys)})
        return {key: Row(*row) for _, key, *row in found}

    def forget(self) -> None:
        self._campaigns = None
        self.rows = {}

    def _find_campaigns(self) -> dict[int, str]:
        places = {place for actor in self._actors for place in (actor.channel, *actor.parents)}
        found = _PLACES.run(self.connection, places=places)
        claims = {(place, guild, held): campaign for place, guild, campaign, held in found}
        campaigns = {}
        for actor in self._actors:
            nearest_first = [(actor.channel, 1), *((p, 0) for p in (actor.channel, *actor.parents))]
            for place, held in nearest_first:
                if campaign := claims.get((place, actor.guild, held)):
                    campaigns[actor.channel] = campaign
                    break
        return campaigns

    def _read(self, campaigns: Collection[str], *channels: int) -> None:
        if not campaigns:
            return
        keys = {scene_key(c) for c in (*channels, *(actor.channel for actor in self._actors))}
        self.rows |= {campaign: {} for campaign in campaigns}
        found = _TABLE_ROWS.run(self.connection, campaigns=campaigns, keys=keys)
        for campaign, key, schema, stamp, body in found:
            self.rows[campaign][key] = Row(schema, stamp, body)


def table_of(
    rows: dict[str, Row], channel: int, parents: dict[int, tuple[int, ...]] | None = None
) -> Table:
    try:
        loaded = [load(key, schema, body) for key, (schema, _stamp, body) in rows.items()]
        return assemble(loaded, channel, parents)
    except (ValueError, KeyError) as error:
        raise damaged(f"channel {channel}", error) from None


def readable(rows: Iterable[Sequence[Any]]) -> Iterator[Document]:
    """For lists that span campaigns, which one damaged document must not spoil."""
    for row in rows:
        with suppress(ValueError):
            yield load(*row)
