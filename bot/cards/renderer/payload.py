"""One Discord message, ready to post or to put in place of another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from discord import MessageFlags

from bot.cards.blocks import File
from bot.cards.card import Ping
from bot.cards.outgoing import NOBODY

EPHEMERAL = MessageFlags.ephemeral.flag
BOXED = MessageFlags.components_v2.flag

Json = dict[str, Any]


@dataclass(slots=True)
class Payload:
    content: str = ""
    components: Sequence[Json] = ()
    boxed: bool = False
    """A Components V2 container. A message that has been one can never hold text again."""
    ping: Ping = NOBODY
    files: Sequence[File] = ()
    slow: bool = False
    """Its upload may take longer than a first response can."""
    main: bool = False
    """What is too long for one message takes several. This is the one that is edited later."""
    controls_only: bool = False

    def as_new(self, private: bool = False) -> Json:
        flags = (EPHEMERAL if private else 0) | (BOXED if self.boxed else 0)
        text = {} if self.boxed else {"content": self.content}
        return {**self._shared(), **text, "flags": flags}

    def as_edit(self) -> Json:
        if self.controls_only and not self.boxed:
            return self._shared()
        text = {"content": None, "flags": BOXED} if self.boxed else {"content": self.content}
        files: Json = {} if self.controls_only else {"attachments": []}
        return {**self._shared(), **text, **files, "embeds": []}  # Version 0.1.0 posted embeds.

    def _shared(self) -> Json:
        """Only those who are named can be notified."""
        mentions: Json = {"parse": []}
        if ping := self.ping:
            mentions |= {"users": [*map(str, ping.users)], "roles": [*map(str, ping.roles)]}
        return {"components": list(self.components), "allowed_mentions": mentions}


def main_of(payloads: Sequence[Payload]) -> Payload:
    return next(payload for payload in payloads if payload.main)
