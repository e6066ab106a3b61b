"""Hidden rolls, and the seals that prove them."""

import re
from collections import deque
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256

from rules.dice import Rolled, ScriptedDice, parse, roll
from rules.errors import RuleError
from rules.text import plain

SEAL_VERSION = "undercup-seal-1"
_LINE = re.compile(rf"{SEAL_VERSION} (\S+) (.+?) ([0-9,]*) ([0-9a-f]{{32}})\b", re.ASCII | re.I)


class Show(StrEnum):
    """Who may see a roll before its reveal."""

    EVERYONE = "everyone"
    ME = "me"
    GM = "gm"
    BLIND = "blind"
    SEALED = "sealed"


@dataclass(frozen=True, slots=True)
class Secret:
    """A hidden roll. It is never put in a document, or in an event before its reveal."""

    id: str
    dice: str
    faces: tuple[int, ...] = field(repr=False)
    salt: str = field(repr=False)
    roller: int
    number: int
    """Its place among this player's seals in this channel."""
    show: Show
    channel: int
    campaign: str | None = None
    label: str = ""
    """The dice again, as people read them: spaced, and with their tags and labels."""
    is_fate: bool = False
    revealed: bool = False

    @property
    def line(self) -> str:
        faces = ",".join(map(str, self.faces))
        return f"{SEAL_VERSION} {self.id} {self.dice} {faces} {self.salt}"

    @property
    def seal(self) -> str:
        return seal_of(self.line)

    def replay(self) -> Rolled:
        """The same faces always give the same result, or the same NotationError."""
        return roll(parse(self.label or self.dice), ScriptedDice(b"", deque(self.faces)))


@dataclass(frozen=True, slots=True)
class SealedLine:
    """A revealed line, as someone pasted it."""

    line: str
    id: str
    dice: str
    faces: str


def seal_of(line: str) -> str:
    return sha256(line.encode()).hexdigest()


def read_line(pasted: str) -> SealedLine:
    found = _LINE.search(plain(pasted).replace("`", ""))
    if found is None:
        raise RuleError(
            f"That is not a sealed line. Copy it whole from the reveal: it starts with "
            f"{SEAL_VERSION} and ends with 32 hex digits."
        )
    id, dice, faces, salt = found[1].lower(), found[2], found[3], found[4].lower()
    return SealedLine(f"{SEAL_VERSION} {id} {dice} {faces} {salt}", id, dice, faces)
