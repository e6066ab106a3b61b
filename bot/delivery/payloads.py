"""Parcels as Discord's JSON."""

from collections.abc import Sequence
from typing import Any

from bot.cards.card import Ping
from bot.cards.parcels import Parcel
from bot.cards.render import mentions

Json = dict[str, Any]
EPHEMERAL = 1 << 6


def message_of(parcel: Parcel, private: bool = False) -> Json:
    flags = {"flags": EPHEMERAL if private else 0}
    return edit_of(parcel) | _mentioning(parcel.users, parcel.roles) | flags


def edit_of(parcel: Parcel) -> Json:
    """A parcel with no text changes the controls alone."""
    if not parcel.text:
        return {"components": parcel.rows, "allowed_mentions": {"parse": []}}
    return _mentioning(parcel.awaited_users, parcel.awaited_roles) | {
        "embeds": [{"description": parcel.text, "color": parcel.colour}],
        "components": parcel.rows,
    }


def _mentioning(users: Sequence[int], roles: Sequence[int]) -> Json:
    """Only those who are named can be notified."""
    return {
        "content": mentions(Ping(tuple(users), tuple(roles))) or None,
        "allowed_mentions": {"parse": [], "users": [*map(str, users)], "roles": [*map(str, roles)]},
    }


def shows(message: Json, parcel: Parcel) -> bool:
    return [embed.get("description") for embed in message["embeds"]] == [parcel.text]
