"""Parcels as arguments for discord.py."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.cards.card import Ping
from bot.cards.parcels import Component, Parcel
from bot.cards.render import mentions


class Rows(discord.ui.View):
    """Finished components. Presses are routed by their ids, so discord.py need not listen."""

    def __init__(self, rows: list[Component]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Component]:
        return self._rows


class FormModal(discord.ui.Modal):
    """A finished form, routed by its id in the same way."""

    def __init__(self, payload: Component) -> None:
        super().__init__(title=payload["title"], custom_id=payload["custom_id"], timeout=None)
        self._payload = payload
        self.stop()

    def to_dict(self) -> Component:
        return self._payload


def message_of(
    parcel: Parcel, files: Sequence[discord.File] = (), editing: bool = False
) -> dict[str, Any]:
    message: dict[str, Any] = {
        "embed": discord.Embed(description=parcel.text, colour=parcel.colour)
    }
    if files:
        message["attachments" if editing else "files"] = files
    if parcel.rows or editing:
        message["view"] = Rows(parcel.rows)
    if editing:
        message["content"] = None
    elif parcel.users or parcel.roles:
        message["content"] = mentions(Ping(tuple(parcel.users), tuple(parcel.roles)))
        message["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(id) for id in parcel.users],
            roles=[discord.Object(id) for id in parcel.roles],
        )
    return message
