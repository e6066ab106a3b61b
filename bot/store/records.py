"""The look-ups that a move may make, beyond its table."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import orjson
from sqlalchemy import Connection, Executable, Result, Select, bindparam, func, select

from bot.store import assets
from bot.store.journal import log_page, passages, story_outline
from bot.store.loader import BODIES, Row, TableLoader, readable, table_of
from bot.store.schema import bindings, documents, journal, macros, reveals, secrets, spent, undo
from bot.store.waiting import channel_of
from rules.engine.records import COVERED_EACH, PastAction
from rules.message import Text
from rules.state.actor import Actor
from rules.state.assets import PREFIX, Asset
from rules.state.campaign import Campaign
from rules.state.character import Character
from rules.state.documents import scene_key
from rules.state.log import LogPage, Outline, Passage
from rules.state.scene import Scene
from rules.state.secrets import SHUFFLE, Secret, Show
from rules.state.table import Table
from rules.stored_message import from_json

_SECRETS = (
    select(secrets, reveals.c.secret.is_not(None).label("revealed"), spent.c.roll.label("spent"))
    .outerjoin(reveals, reveals.c.secret == secrets.c.id)
    .outerjoin(spent, spent.c.roll == secrets.c.id)
)
_IS_SHUFFLE = secrets.c.id.startswith(SHUFFLE)
_MACROS = (
    select(macros.c.name, macros.c.dice)
    .where(macros.c.user == bindparam("user"))
    .order_by(macros.c.name)
)

_COVERED_TEXT = 20_000
"""A list of hidden rolls reads their faces, so it has fewer of them if they are huge."""

A = TypeVar("A", bound=Asset)
Images = dict[str, tuple[bool, Row | None]]
NO_IMAGES = "{}"
"""What undo keeps of a `Retractable` action."""


class StoredRecords:
    def __init__(self, loader: TableLoader, actor: Actor, flush: Callable[[], None] = lambda: None):
        self._loader = loader
        self._actor = actor
        self._flush = flush

    @property
    def connection(self) -> Connection:
        """Sees everything that earlier moves of the same transaction wrote."""
        self._flush()
        return self._loader.connection

    def campaigns(self) -> list[Campaign]:
        found = self._documents(documents.c.key == "campaign")
        return sorted((c for c in found if isinstance(c, Campaign)), key=lambda c: c.name)

    def table(self, campaign: str) -> Table | None:
        self._flush()
        table = self._loader.table(campaign, self._actor.channel)
        return table if table and table.campaign.guild == self._actor.guild else None

    def places(self, campaign: str) -> list[int]:
        query = select(bindings.c.place).where(
            bindings.c.campaign == campaign, bindings.c.guild == self._actor.guild
        )
        return list(self.connection.scalars(query.order_by(bindings.c.place)))

    def fallen_count(self, campaign: str) -> int:
        return self.connection.scalar(select(func.count()).where(*_fallen(campaign))) or 0

    def fallen(self, campaign: str, start: int, most: int) -> list[Character]:
        # Those of one import fell at the same moment, and come in the order of their numbers.
        order = documents.c.updated, func.length(documents.c.key), documents.c.key
        query = BODIES.where(*_fallen(campaign)).order_by(*order).offset(start).limit(most)
        return [who for who in readable(self._run(query)) if isinstance(who, Character)]

    def parked_places(self, campaign: str) -> list[int]:
        query = select(documents.c.key).where(
            documents.c.campaign == campaign, documents.c.key.startswith("scene:-")
        )
        return [*map(channel_of, self.connection.scalars(query))]

    def parked_scene(self, campaign: str, place: int) -> Scene | None:
        found = self._documents(
            documents.c.campaign == campaign, documents.c.key == scene_key(place)
        )
        return next((scene for scene in found if isinstance(scene, Scene)), None)

    def last_lines(self, campaign: str, places: range) -> dict[int, Text]:
        there = journal.c.channel.between(places[0], places[-1]), journal.c.campaign == campaign
        last = select(func.max(journal.c.id)).where(*there).group_by(journal.c.channel)
        query = select(journal.c.channel, journal.c.line).where(
            journal.c.id.in_(last.correlate(None))
        )
        return {row.channel: from_json(row.line) for row in self._run(query)}

    def secret(self, id: str) -> Secret | None:
        here = secrets.c.channel == self._actor.channel
        roaming = (secrets.c.is_fate | _IS_SHUFFLE) & (secrets.c.guild == self._actor.guild)
        found = read_secrets(self.connection, _SECRETS.where(secrets.c.id == id, here | roaming))
        return found[0] if found else None

    def covered_rolls(self) -> list[Secret]:
        # Counted for each roller, so that nobody's rolls can bury another's.
        each, newest_first = (secrets.c.roller, secrets.c.show), secrets.c.number.desc()
        rank = func.row_number().over(partition_by=each, order_by=newest_first)
        size = func.length(secrets.c.faces)
        newer = func.sum(size).over(partition_by=each, order_by=newest_first) - size
        covered = _SECRETS.with_only_columns(
            secrets.c.id, rank.label("rank"), newer.label("newer")
        ).where(
            secrets.c.channel == self._actor.channel,
            ~secrets.c.is_fate,
            ~_IS_SHUFFLE,
            reveals.c.secret.is_(None),
        )
        ranked = covered.subquery()
        query = _SECRETS.join(ranked, ranked.c.id == secrets.c.id).where(
            ranked.c.rank <= COVERED_EACH, ranked.c.newer < _COVERED_TEXT
        )
        newest = query.order_by(secrets.c.at.desc(), secrets.c.number.desc())
        return read_secrets(self.connection, newest)

    def covered_shuffles(self, campaign: str, label: str) -> list[str]:
        query = _SECRETS.with_only_columns(secrets.c.id).where(
            secrets.c.campaign == campaign, secrets.c.label == label, _IS_SHUFFLE
        )
        return list(self.connection.scalars(query.where(reveals.c.secret.is_(None))))

    def seal_count(self, user: int) -> int:
        query = select(func.max(secrets.c.number)).where(
            secrets.c.channel == self._actor.channel, secrets.c.roller == user
        )
        return self.connection.scalar(query) or 0

    def is_spent(self, roll: str) -> bool:
        return self._run(select(spent.c.roll).where(spent.c.roll == roll)).first() is not None

    def macros(self) -> dict[str, str]:
        # Saving a macro flushes, so that this need not, at each roll that names one.
        found = self._loader.connection.execute(_MACROS, {"user": self._actor.user})
        return {row.name: row.dice for row in found}

    def log(self, gm_of: str | None, start: int | None, since_mine: bool) -> LogPage:
        return log_page(self.connection, self._actor, gm_of, start, since_mine)

    def story_outline(self, campaign: str | None, before: float | None, most: int) -> list[Outline]:
        return story_outline(self.connection, self._actor.channel, campaign, before, most)

    def passages(self, ids: list[int]) -> list[Passage]:
        return passages(self.connection, ids)

    def asset(self, campaign: str, kind: type[A], id: str) -> A | None:
        return assets.one(self.connection, campaign, kind, id)

    def assets(self, campaign: str, kind: type[A]) -> list[A]:
        return assets.every(self.connection, campaign, kind)

    def asset_ids(self, campaign: str, kind: type[Asset]) -> list[str]:
        return assets.ids(self.connection, campaign, kind)

    def asset_count(self, campaign: str, kind: type[Asset], maker: str) -> tuple[int, int]:
        return assets.count(self.connection, campaign, kind, maker)

    def last_action(self, private_too: bool) -> PastAction | None:
        table = self._loader.table_for(self._actor)
        if table is None:
            return None
        query = select(undo).where(
            undo.c.channel == self._actor.channel, undo.c.campaign == table.campaign.id
        )
        query = query.where((undo.c.images != NO_IMAGES) | (undo.c.user == self._actor.user))
        query = query if private_too else query.where(~undo.c.private)
        last = self._run(query.order_by(undo.c.id.desc()).limit(1)).first()
        if last is None:
            return None
        earlier = self._without(last.campaign, last.action, read_images(last.images))
        line = from_json(last.line)
        return PastAction(last.action, last.user, line, last.rolled, last.private, earlier)

    def _without(self, campaign: str, action: int, images: Images) -> Table | None:
        now = self._loader.named_rows(campaign, images)
        rows = dict(self._loader.rows[campaign])
        for key, (deleted, image) in images.items():
            if (now[key].stamp if key in now else None) != (None if deleted else action):
                return None
            if image is None or key.startswith(PREFIX):
                rows.pop(key, None)
            else:
                rows[key] = image
        return table_of(rows, self._actor.channel)

    def _documents(self, *conditions: Any) -> list[object]:
        query = BODIES.where(documents.c.guild == self._actor.guild, *conditions)
        return list(readable(self._run(query.order_by(documents.c.updated))))

    def _run(self, query: Executable) -> Result[Any]:
        return self.connection.execute(query)


def read_images(text: str) -> Images:
    images = orjson.loads(text)
    return {key: (deleted, Row(*row) if row else None) for key, (deleted, row) in images.items()}


def secret_for_delivery(connection: Connection, peek: str) -> Secret | None:
    """Of a shuffle, only the cards that `part_of` named."""
    id, _mark, places = peek.partition("#")
    found = read_secrets(connection, _SECRETS.where(secrets.c.id == id))
    if not (found and found[0].is_shuffle):
        return found[0] if found else None
    first, last = map(int, places.split("-"))
    return replace(found[0], faces=found[0].faces[first - 1 : last])


def _fallen(campaign: str) -> tuple[Any, ...]:
    row = documents.c
    return row.campaign == campaign, ~row.live, row.key.startswith("character:")


def read_secrets(connection: Connection, query: Select[Any]) -> list[Secret]:
    return [
        Secret(
            id=row.id,
            dice=row.dice,
            faces=tuple(orjson.loads(row.faces)),
            salt=row.salt,
            roller=row.roller,
            number=row.number,
            show=Show(row.show),
            channel=row.channel,
            campaign=row.campaign,
            label=row.label,
            is_fate=row.is_fate,
            revealed=bool(row.revealed),
            character=row.character,
            told=row.told,
            spent=row.spent is not None,
        )
        for row in connection.execute(query)
    ]
