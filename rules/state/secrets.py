"""Hidden rolls, and the seals that prove them."""

import re
from collections import deque
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import ClassVar

from rules import systems
from rules.dice import Rolled, ScriptedDice, roll
from rules.errors import RuleError
from rules.message import _
from rules.state.prompt import Prompt
from rules.systems.stored import Stored
from rules.text import plain

SEAL_VERSION = "undercup-seal-1"
FREE_ROLL = "roll-"
"""Starts the id of a roll made with `/roll`."""
SHUFFLE = "deck-"
"""Starts the id of a deck's order. Its faces are the numbers of its cards."""
_LINE = re.compile(
    rf"{SEAL_VERSION} (?P<id>\S+) (?P<dice>\S+) (?P<faces>[0-9]+(?:, ?[0-9]+)*) "
    r"(?P<salt>[0-9a-f]{32})(?![0-9a-z])"
)
_SEAL = re.compile(r"(?<![0-9a-z])[0-9a-f]{64}(?![0-9a-z])")
_FATE_DIE = re.compile(r"(?<![a-z])df")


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
    """Its place among this player's seals in this channel. A shuffle has none, so 0."""
    show: Show
    channel: int
    campaign: str | None = None
    label: str = ""
    """A free roll's `Stored` request, or the `maker` of a Fate roll's character."""
    is_fate: bool = False
    revealed: bool = False
    character: str = ""
    """Whose counters pay for a system roll's next step."""
    spent: bool = False
    """That step has been taken."""
    told: str = field(default="", repr=False)
    """What its faces mean, where dice alone do not say: a table's result, or a deck's pack."""

    @property
    def is_free(self) -> bool:
        """People may reveal it. Any other roll is turned over by the rules that sealed it."""
        return self.id.startswith(FREE_ROLL)

    @property
    def is_shuffle(self) -> bool:
        return self.id.startswith(SHUFFLE)

    @property
    def line(self) -> str:
        faces = ",".join(map(str, self.faces))
        return f"{SEAL_VERSION} {self.id} {self.dice} {faces} {self.salt}"

    @property
    def seal(self) -> str:
        return seal_of(self.line)

    def replay(self) -> Rolled:
        """The same faces always give the same result, or the same NotationError."""
        return roll(Stored.read(self.label).plain(), ScriptedDice(b"", deque(self.faces)))

    def system_rolls(self) -> list[systems.Roll]:
        """In place of `replay`, if it is a system's. Otherwise there are none."""
        asked = Stored.read(self.label)
        if not (self.is_free and asked.is_system):
            return []
        return systems.replay(self.dice, self.faces, asked.request().label)


@dataclass(frozen=True, slots=True)
class SealedLine:
    """A revealed line, as someone pasted it."""

    line: str
    id: str
    seal: str | None
    """The seal, if that was pasted with it."""


def part_of(id: str, places: range) -> str:
    """Names some of a shuffle's cards, for a private card to `peek` at."""
    return f"{id}#{places[0]}-{places[-1]}"


def seal_of(line: str) -> str:
    return sha256(line.encode()).hexdigest()


def read_line(pasted: str) -> SealedLine:
    """Undo what copying does: code marks, escapes, case, wrapping and a phone's dashes."""
    text = plain(pasted.replace("`", " ").replace("\\", "")).lower()
    found = _LINE.search(text)
    if found is None:
        raise RuleError(
            _(
                "That is not a sealed line. Copy it whole from the reveal: it starts with "
                "{start} and ends with 32 hex digits.",
                start=SEAL_VERSION,
            )
        )
    dice, faces = _FATE_DIE.sub("dF", found["dice"]), found["faces"].replace(" ", "")
    line = f"{SEAL_VERSION} {found['id']} {dice} {faces} {found['salt']}"
    seal = _SEAL.search(text)
    return SealedLine(line, found["id"], seal[0] if seal else None)


class SealedPrompt(Prompt):
    """It waits with one die under the cup, rolled for the character whom it `concerns`."""

    sides: ClassVar[int]

    secret: str = ""
    """Blank in an export, and until an import rolls it anew."""
    seal: str = ""
    number: int = 0
