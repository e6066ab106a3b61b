"""What the bot's messages hold, for an edit that depends on it.

A container can never turn back into text, and has no way to change its controls alone.
"""

from collections import OrderedDict
from dataclasses import replace
from typing import NamedTuple, cast

import discord

from bot.cards.renderer import BOXED, Json, Payload

REMEMBERED = 5000


class Sent(NamedTuple):
    id: int
    payload: Payload


class OnShow:
    """The newest messages that may be edited again, by their ids."""

    def __init__(self) -> None:
        self._payloads: OrderedDict[int, Payload] = OrderedDict()

    def get(self, id: int) -> Payload | None:
        return self._payloads.get(id)

    def put(self, id: int, payload: Payload) -> None:
        # Its files are on Discord now, and an edit of its controls leaves them there.
        self._payloads[id] = replace(payload, files=()) if payload.files else payload
        self._payloads.move_to_end(id)
        if len(self._payloads) > REMEMBERED:
            self._payloads.popitem(last=False)

    def forget(self, id: int) -> None:
        self._payloads.pop(id, None)


def as_fetched(message: Json) -> Payload:
    return Payload(components=message["components"], boxed=bool(message["flags"] & BOXED))


def as_pressed(message: discord.Message) -> Payload:
    if not message.flags.components_v2:
        return Payload()
    return Payload(components=[cast(Json, message.components[0].to_dict())], boxed=True)
