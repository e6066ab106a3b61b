"""Reading a campaign's assets, which are the documents that no table loads."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import Connection, bindparam, func, select

from bot.store.engines import upsert
from bot.store.loader import BODIES, readable
from bot.store.schema import documents
from rules.state.assets import PREFIX, Asset
from rules.state.documents import SCHEMA

A = TypeVar("A", bound=Asset)

_row = documents.c
_HERE = _row.campaign == bindparam("campaign")
_OF_A_KIND = _HERE, _row.key > bindparam("after"), _row.key < bindparam("before")
_ONE = BODIES.where(_HERE, _row.key == bindparam("key"))
_EVERY = BODIES.where(*_OF_A_KIND).order_by(_row.key)
_KEYS = select(_row.key).where(*_OF_A_KIND).order_by(_row.key)
_OWN = func.substr(_row.body, 1, func.length(bindparam("start", ""))) == bindparam("start", "")
_COUNTS = select(func.count(), func.count().filter(_OWN)).where(*_OF_A_KIND)


def one(connection: Connection, campaign: str, kind: type[A], id: str) -> A | None:
    rows = connection.execute(_ONE, {"campaign": campaign, "key": kind.key_for(id)})
    return next((found for found in readable(rows.all()) if isinstance(found, kind)), None)


def every(connection: Connection, campaign: str, kind: type[A]) -> list[A]:
    rows = connection.execute(_EVERY, _range(campaign, kind))
    return [found for found in readable(rows) if isinstance(found, kind)]


def ids(connection: Connection, campaign: str, kind: type[Asset]) -> list[str]:
    prefix = kind.key_for("")
    return [key.removeprefix(prefix) for key in connection.scalars(_KEYS, _range(campaign, kind))]


def count(connection: Connection, campaign: str, kind: type[Asset], maker: str) -> tuple[int, int]:
    start = f'{{"kind":"{kind.kind_name()}","maker":"{maker}"'
    held, own = connection.execute(_COUNTS, _range(campaign, kind) | {"start": start}).one()
    return held, own


def authored(connection: Connection, user: int, campaigns: Sequence[str]) -> Counter[type[Asset]]:
    theirs = BODIES.where(
        _row.campaign.in_(campaigns), _row.key.startswith(PREFIX), _row.body.contains(str(user))
    )
    found = readable(connection.execute(theirs))
    return Counter(type(one) for one in found if isinstance(one, Asset) and one.author == user)


def _range(campaign: str, kind: type[Asset]) -> dict[str, str]:
    prefix = kind.key_for("")
    return {"campaign": campaign, "after": prefix, "before": f"{prefix[:-1]};"}


def put_for_host(connection: Connection, holder: str, every: Sequence[Asset], at: float) -> None:
    """What belongs to no server is kept under a `holder` that no campaign has as its id."""
    same = {"campaign": holder, "guild": 0, "live": False, "holds": None, "schema": SCHEMA}
    same |= {"revision": 1, "stamp": 0}
    if rows := [same | {"key": a.key, "updated": at, "body": a.model_dump_json()} for a in every]:
        connection.execute(upsert(connection, documents), rows)


def remove_for_host(connection: Connection, holder: str, key: str) -> None:
    connection.execute(documents.delete().where(_row.campaign == holder, _row.key == key))
