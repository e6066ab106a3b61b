"""Reading and changing a campaign's assets. A move reads them as they were when it began."""

from typing import TypeVar

from rules.engine.play import Play
from rules.engine.records import AssetChange
from rules.state.assets import Asset

A = TypeVar("A", bound=Asset)


def get(play: Play, kind: type[A], id: str) -> A | None:
    return play.records.asset(play.campaign.id, kind, id)


def every(play: Play, kind: type[A]) -> list[A]:
    """In the order of their ids."""
    return play.records.assets(play.campaign.id, kind)


def ids(play: Play, kind: type[Asset]) -> list[str]:
    """In order, without reading the assets themselves."""
    return play.records.asset_ids(play.campaign.id, kind)


def may_change(play: Play, asset: Asset) -> bool:
    return asset.author == play.actor.user or play.is_gm


def add(play: Play, asset: A) -> A:
    """A new one, within its cap and the actor's share."""
    require_room(play, type(asset))
    return put(play, asset.evolve(maker=play.actor.tag))


def require_room(play: Play, kind: type[Asset], more: int = 1) -> None:
    if more:
        held, own = play.records.asset_count(play.campaign.id, kind, play.actor.tag)
        kind.cap.require_room(held, own, exempt=play.is_gm, more=more)


def put(play: Play, asset: A) -> A:
    """In place of the one that has its id."""
    play.keep(AssetChange(asset.key, asset))
    return asset


def remove(play: Play, asset: Asset) -> None:
    play.keep(AssetChange(asset.key, None))
