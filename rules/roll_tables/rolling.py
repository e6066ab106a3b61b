"""A roll on a table, and on those that its row names.

Nothing here refuses, since a refusal would tell of a hidden roll's faces, and buy a new roll.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules import dice
from rules.dice import Dice, Rolled
from rules.errors import RuleError
from rules.message import Text, _, dotted, joined, spaced
from rules.roll_tables.entries import PART, notation_of
from rules.roll_tables.rows import Row
from rules.stored_message import dump, load
from rules.text import shorten

MOST_TABLES = 20
MOST_INLINE = 20
TEXT_LIMIT = 3000
_DICE_SHOWN = 12
_SPELLING = 60


class Rollable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def dice(self) -> str: ...
    @property
    def rows(self) -> Sequence[Row]: ...


@dataclass(frozen=True, slots=True)
class Result:
    total: Text
    text: str
    arithmetic: Text

    def stored(self) -> str:
        return json.dumps([dump(self.total), self.text, dump(self.arithmetic)])

    @classmethod
    def read(cls, stored: str) -> "Result":
        total, text, arithmetic = json.loads(stored)
        return cls(load(total), text, load(arithmetic))


class Roller:
    """`find` gives the table that a row names, if there is one."""

    def __init__(self, source: Dice, find: Callable[[str], Rollable | None]) -> None:
        self._source, self._find = source, find
        self._tables, self._inline, self._room = MOST_TABLES, MOST_INLINE, TEXT_LIMIT
        self._notes: list[Text] = []
        self._rolls: list[tuple[str, Rolled]] = []
        self.asked: list[str] = []
        """The dice of each roll, in order."""

    def roll(self, table: Rollable) -> Result:
        text = self._on(table)
        total = self._rolls[0][1].totals[0] if text is not None else "?"
        rolls = (
            joined(": ", (name if at else "", _arithmetic(rolled)))
            for at, (name, rolled) in enumerate(self._rolls)
        )
        return Result(total, text or "", dotted(*rolls, spaced(*self._notes)))

    def _on(self, table: Rollable) -> str | None:
        self._tables -= 1
        if not (rolled := self._rolled(table.dice, table.name)):
            self._note(_("The dice of {table} gave no result.", table=table.name))
            return None
        total, texts = rolled.totals[0], list[str]()
        if not (rows := [row for row in table.rows if row.low <= total <= row.high]):
            self._note(_("{table} has no row for {total}.", table=table.name, total=total))
        for row in rows:
            if len(row.text) > self._room:
                self._too_much()
                return " / ".join(texts) or None
            self._room -= len(row.text) + len(" / ")
            texts.append(PART.sub(self._part, row.text))
        return " / ".join(texts) or "—"

    def _part(self, part: re.Match[str]) -> str:
        if part["table"]:
            if (table := self._find(part["table"].strip())) is None:
                return part[0]
            return (self._on(table) or part[0]) if self._tables else self._too_much(part[0])
        if not self._inline:
            return self._too_much(part[0])
        self._inline -= 1
        if not (rolled := self._rolled(notation_of(part))):
            return part[0]
        totals = ", ".join(map(str, rolled.totals))
        self._room -= len(totals)
        # Printed dice may be meant for later, as in "1d6 damage each round", so they stay.
        return totals if part["inline"] else f"{part[0]} ({totals})"

    def _rolled(self, notation: str, table: str = "") -> Rolled | None:
        try:
            request = dice.parse(notation)
            self.asked.append(request.canonical)
            rolled = dice.roll(request, self._source)
        except RuleError:
            return None
        self._rolls.append((table, rolled))
        return rolled

    def _too_much(self, left: str = "") -> str:
        self._note(_("That is all that one roll can hold, so the rest is not rolled."))
        return left

    def _note(self, note: Text) -> None:
        if note not in self._notes:
            self._notes.append(note)


def _arithmetic(rolled: Rolled) -> Text:
    """One roll of perhaps forty, so a large one is only named."""
    (result, *others), spelling = rolled.results, rolled.request.spelling
    thrown = sum(len(throw.values) for throw in result.throws)
    if others or thrown > _DICE_SHOWN or len(spelling) > _SPELLING:
        return shorten(spelling, _SPELLING)
    return dice.working(result)
