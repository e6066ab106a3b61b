"""What the tracker asks of a sheet: hit points, initiative, and names to roll with."""

from typing import Annotated, NamedTuple, Self

from pydantic import Field, StringConstraints

from rules import dice
from rules.errors import RuleError
from rules.message import _
from rules.state.character import Character
from rules.state.game_state import Sheet
from rules.text import quoted

MAX_NOTATION = 50
MAX_POINTS = 999_999

Notation = Annotated[str, StringConstraints(max_length=MAX_NOTATION)]
Number = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)]

FIXED = "fixed "
"""Starts an initiative that is never rolled."""


class Health(NamedTuple):
    most: int | None
    damage: int
    """Without `most`, it just adds up."""
    temp: int
    dice: str = ""
    """Rolled for `most` on entering a conflict, so that each copy of a foe gets its own."""

    @property
    def now(self) -> int | None:
        return None if self.most is None else max(0, self.most - self.damage)

    def changed_by(self, amount: int, limit: int = MAX_POINTS) -> "Health":
        """Healed or, if negative, hurt. Temporary hit points go first."""
        absorbed = min(self.temp, max(0, -amount))
        damage = min(max(0, self.damage - amount - absorbed), self.most or limit)
        return Health(self.most, damage, self.temp - absorbed, self.dice)


class TrackedSheet(Sheet):
    init: Notation = ""
    """Dice, a signed bonus to the table's die, or `FIXED` and a number."""
    group: Notation = ""
    """Copies with the same one share their initiative."""
    defense_lost: Number = 0
    """To goals, until the conflict ends."""

    @property
    def health(self) -> Health:
        raise NotImplementedError

    def with_health(self, health: Health) -> Self:
        raise NotImplementedError

    def with_init(self, typed: str) -> Self:
        raise NotImplementedError

    @property
    def defense(self) -> tuple[str, int] | None:
        """The name of the number that goals weaken, and what they have left of it."""
        raise NotImplementedError

    def keeps_name(self, name: str) -> bool:
        """Whether dice that are kept on this sheet may use that name."""
        raise NotImplementedError

    @property
    def hp(self) -> int | None:
        return self.health.now

    @property
    def is_blank(self) -> bool:
        """Of hit points and of damage."""
        health = self.health
        return not (health.most or health.dice or health.damage)

    def changed_by(self, amount: int) -> Self:
        return self.with_health(self.health.changed_by(amount))

    def with_hp(self, hp: int) -> Self:
        """The maximum rises to match, if it has to."""
        if hp < 0:
            raise RuleError(_("Hit points stop at 0."))
        most = max(hp, self.health.most or 0)
        return self.with_health(Health(most, most - hp, self.health.temp))

    def notation(self, word: str) -> str | None:
        """What a word in a roll stands for."""
        value = self.roll_names().get(word.replace("_", " "))
        return None if value is None else str(value)

    def request(self, text: str) -> dice.Request:
        """One roll, which may use this sheet's names."""
        return one_roll(dice.parse(text, names=self.notation), text)

    def initiative_roll(self, die: str) -> str:
        if self.init.startswith(("+", "-")) or not self.init:
            return die + self.init
        return self.init.removeprefix(FIXED)


def sheet_of(who: Character) -> TrackedSheet:
    return who.sheet_as(TrackedSheet)


def one_roll(request: dice.Request, text: str) -> dice.Request:
    if is_several(request):
        raise RuleError(_("{text} is several rolls. Give one, such as 2d6+3.", text=quoted(text)))
    return request


def is_several(request: dice.Request) -> bool:
    return sum(job.times for job in request.jobs) > 1
