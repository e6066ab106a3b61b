"""What the bot's messages hold, for an edit that depends on it.

A container can never turn back into text, and has no way to change its controls alone.
"""

import pickle
from collections import OrderedDict
from typing import NamedTuple, cast

import discord

from bot.cards.renderer import BOXED, Json, Payload

REMEMBERED = 5000


class Sent(NamedTuple):
    id: int
    payload: Payload


class OnShow:
    """The newest messages that may be edited again, by their ids.

    An edit needs only a message's container, if it has one. That takes less room pickled.
    """

    def __init__(self) -> None:
        self._containers: OrderedDict[int, bytes] = OrderedDict()
        self._unedited: set[int] = set()

    def get(self, id: int) -> Payload | None:
        if (kept := self._containers.get(id)) is None:
            return None
        return Payload(components=pickle.loads(kept), boxed=True) if kept else Payload()

    def is_unedited(self, id: int) -> bool:
        """Only then is it sure to be as remembered: an edit may have failed, or crossed another."""
        return id in self._unedited

    def posted(self, id: int, payload: Payload) -> None:
        self.put(id, payload)
        self._unedited.add(id)

    def put(self, id: int, payload: Payload) -> None:
        self._unedited.discard(id)
        self._containers[id] = pickle.dumps(payload.components) if payload.boxed else b""
        self._containers.move_to_end(id)
        if len(self._containers) > REMEMBERED:
            self.forget(next(iter(self._containers)))

    def forget(self, id: int) -> None:
        self._containers.pop(id, None)
        self._unedited.discard(id)


def as_fetched(message: Json) -> Payload:
    return Payload(components=message["components"], boxed=bool(message["flags"] & BOXED))


def as_pressed(message: discord.Message) -> Payload:
    if not message.flags.components_v2:
        return Payload()
    return Payload(components=[cast(Json, message.components[0].to_dict())], boxed=True)
