"""Parcels as Discord's JSON."""

from typing import Any

from bot.cards.card import Ping
from bot.cards.parcels import Parcel
from bot.cards.render import mentions

Json = dict[str, Any]
EPHEMERAL = 1 << 6


def message_of(parcel: Parcel, private: bool = False) -> Json:
    """Only those whom the parcel names can be notified."""
    users, roles = [*map(str, parcel.users)], [*map(str, parcel.roles)]
    return edit_of(parcel) | {
        "content": _mentions(parcel),
        "allowed_mentions": {"parse": [], "users": users, "roles": roles},
        "flags": EPHEMERAL if private else 0,
    }


def edit_of(parcel: Parcel) -> Json:
    """A card that is still open and names nobody keeps the mentions that it had."""
    named = _mentions(parcel)
    return ({"content": named} if named or not parcel.rows else {}) | {
        "embeds": [{"description": parcel.text, "color": parcel.colour}],
        "components": parcel.rows,
        "allowed_mentions": {"parse": []},
    }


def _mentions(parcel: Parcel) -> str | None:
    return mentions(Ping(tuple(parcel.users), tuple(parcel.roles))) or None


def shows(message: Json, parcel: Parcel) -> bool:
    return [embed.get("description") for embed in message["embeds"]] == [parcel.text]
