"""A sheet for any game: hit points, initiative, and whatever numbers and rolls a table names."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints

from rules import dice
from rules.dice.limits import MAX_NAME
from rules.errors import RuleError
from rules.table.character import Character
from rules.table.ledger import Sheet
from rules.text import adjusted, fold, plain, quoted, whole_number

MAX_NAMED = 40
MAX_NOTATION = 50
MAX_POINTS = 999_999

Label = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME)]
Notation = Annotated[str, StringConstraints(max_length=MAX_NOTATION)]
Number = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)]

FIXED = "fixed "
"""Starts an initiative that is never rolled."""
TEMP = "temp hp"

_DEFENSES = ("ac", "defense", "defence", "armor", "armour")
_SYNONYMS = {
    "hit points": "hp",
    "current hp": "hp",
    "maxhp": "max hp",
    "hp max": "max hp",
    "max hit points": "max hp",
    "initiative": "init",
    "thp": TEMP,
    "temp": TEMP,
    "armor class": "ac",
    "armour class": "ac",
}
_LONGEST_ENTRY = 2 * (MAX_NAME + MAX_NOTATION)
_WHOLE = re.compile(r"[-+]? ?[0-9]+")
_NAME = r"([^\W\d_][^:=+(\[]*?)"
_SPACED = re.compile(rf"{_NAME}[ :=]+((?:[-+(0-9]|d[0-9%]|df(?! ?[0-9a-z])).*|none)", re.I)
_FIXED_INIT = re.compile(rf"(init|initiative)[ :=]+({FIXED}.*)", re.I)
_RUN_ON = re.compile(r"([^\W\d_]+(?: [^\W\d_]+)*)([-+]?[0-9]+(?:/[0-9]+)?)")
_LIST_MARKS = re.compile(r"^[-*•·] |\*\*|\.$")
_STRAY_WORD = re.compile(r"[\w)\]] (?!adv|dis)[^\W\d](?![^[]*\])")
_WORD = re.compile(r"\[[^]]*\]|\b[^\W\d]\w*")


class FreeformSheet(Sheet):
    kind: Literal["freeform.sheet"] = "freeform.sheet"

    max_hp: int | None = Field(default=None, ge=1, le=MAX_POINTS)
    damage: int = Field(default=0, ge=0, le=MAX_POINTS)
    """Without `max_hp`, it just adds up."""
    hit_dice: Notation = ""
    """Rolled for `max_hp` on entering a conflict, so that each copy of a foe gets its own."""
    init: Notation = ""
    """Dice, a signed bonus to the table's die, or `FIXED` and a number."""
    group: Notation = ""
    """Copies with the same one share their initiative."""
    named: dict[Label, Number | Notation] = Field(default={}, max_length=MAX_NAMED)
    defense_lost: Number = 0
    """To goals, until the conflict ends."""

    @property
    def hp(self) -> int | None:
        return None if self.max_hp is None else max(0, self.max_hp - self.damage)

    @property
    def is_blank(self) -> bool:
        """Of hit points and of damage."""
        return not (self.max_hp or self.hit_dice or self.damage)

    @property
    def rolls(self) -> list[str]:
        return [name for name, value in self.named.items() if isinstance(value, str)]

    @property
    def defense(self) -> tuple[str, int] | None:
        """The name of the number that goals weaken, and what they have left of it."""
        for name in _DEFENSES:
            if isinstance(number := self.named.get(name), int):
                return name, number - self.defense_lost
        return None

    @property
    def temp_hp(self) -> int:
        temp = self.named.get(TEMP, 0)
        return max(0, temp) if isinstance(temp, int) else 0

    def changed_by(self, amount: int) -> Self:
        """Healed or, if negative, hurt. Temporary hit points go first."""
        absorbed = min(self.temp_hp, max(0, -amount))
        damage = min(max(0, self.damage - amount - absorbed), self.max_hp or MAX_POINTS)
        named = self.named | {TEMP: self.temp_hp - absorbed} if absorbed else self.named
        return self.evolve(damage=damage, named=named)

    def with_hp(self, hp: int) -> Self:
        """The maximum rises to match, if it has to."""
        if hp < 0:
            raise RuleError("Hit points stop at 0.")
        most = max(hp, self.max_hp or 0)
        return self.evolve(max_hp=most, damage=most - hp, hit_dice="")

    def notation(self, word: str) -> str | None:
        """What a word in a roll stands for."""
        value = self.numbers().get(word.replace("_", " "))
        return None if value is None else str(value)

    def request(self, text: str) -> dice.Request:
        """One roll, which may use this sheet's names."""
        request = dice.parse(text, names=self.notation)
        if is_several(request):
            raise RuleError(f"{quoted(text)} is several rolls. Give one, such as 2d6+3.")
        return request

    def numbers(self) -> dict[str, int | str]:
        named = {
            name: value if isinstance(value, int) else self._filled_in(value)
            for name, value in self.named.items()
        }
        return {"hp": self.hp or 0, "max hp": self.max_hp or 0, **named}

    def field_named(self, typed: str) -> str:
        name = _tidy_name(typed)
        if name == "init":
            raise RuleError("Initiative is changed with /track init.")
        return name if name == TEMP else super().field_named(name)

    def with_number(self, field: str, typed: str) -> Self:
        now = self.numbers().get(field, 0)
        if isinstance(now, str):
            return self.with_value(field, plain(typed)).checked()
        return self.with_value(field, str(adjusted(now, typed))).checked()

    def as_text(self) -> str:
        hp = f"{self.hp}/{self.max_hp}" if self.max_hp else self.hit_dice
        values = {"hp": hp, "init": self.init, **self.named}
        return ", ".join(f"{name} {value}" for name, value in values.items() if value != "")

    def pasted(self, text: str) -> Self:
        return super().pasted(text).checked()

    def with_entry(self, entry: str) -> Self:
        entry = _LIST_MARKS.sub("", entry).strip()
        forms = (_FIXED_INIT, _SPACED, _RUN_ON) if len(entry) <= _LONGEST_ENTRY else ()
        parts = next(filter(None, (form.fullmatch(entry) for form in forms)), None)
        if parts is None:
            raise RuleError(
                f"{quoted(entry)} needs a name, then a number or dice: dex 3, sword d20+5."
            )
        return self.with_value(_tidy_name(parts[1]), parts[2])

    def with_value(self, name: str, value: str) -> Self:
        """`none` takes the name off the sheet. Notation is not yet `checked`."""
        value = value.casefold().strip()
        if value == "none":
            if name in ("hp", "max hp"):
                return self.evolve(max_hp=None, damage=0, hit_dice="")
            named = {other: kept for other, kept in self.named.items() if other != name}
            return self.evolve(init="") if name == "init" else self.evolve(named=named)
        number = whole_number(value) if _WHOLE.fullmatch(value) else None
        if name == "init":
            return self.evolve(init=value if number is None else f"{number:+}")
        if name == "max hp":
            most = whole_number(value)
            damage = 0 if self.hp is None else max(0, most - self.hp)
            return self.evolve(max_hp=most, damage=damage, hit_dice="")
        if name == "hp":
            return self._with_hp_text(value) if number is None else self.with_hp(number)
        return self.evolve(named=self.named | {name: value if number is None else number})

    def checked(self) -> Self:
        """Refuses notation that could not be rolled, or that hides a forgotten comma."""
        rolls = {"hp": self.hit_dice, **{name: str(self.named[name]) for name in self.rolls}}
        if self.init.startswith(FIXED):
            whole_number(self.init.removeprefix(FIXED))
        else:
            rolls["init"] = self.initiative_roll("d20")
        for name, text in rolls.items():
            if _STRAY_WORD.search(text):
                raise _run_together(name, text)
            try:
                request = dice.parse(self._filled_in(text or "0"))
            except dice.NotationError as error:
                raise RuleError(f"“{name} {text}” cannot be rolled. {error}") from None
            if is_several(request) or request.label or request.jobs[0].label:
                raise _run_together(name, text)
        return self

    def initiative_roll(self, die: str) -> str:
        if self.init.startswith(("+", "-")) or not self.init:
            return die + self.init
        return self.init.removeprefix(FIXED)

    def _with_hp_text(self, text: str) -> Self:
        if both := re.fullmatch(r"([0-9]+) ?(?:/|of) ?([0-9]+)", text):
            hp, most = map(whole_number, both.groups())
            if hp > most:
                raise RuleError(f"hp {hp}/{most} is over its maximum. Put the rest in “{TEMP}”.")
            return self.evolve(max_hp=most, damage=most - hp, hit_dice="")
        return self.evolve(max_hp=None, damage=0, hit_dice=text)

    def _filled_in(self, notation: str) -> str:
        """With the sheet's plain numbers in place of their names."""

        def number_for(word: re.Match[str]) -> str:
            value = self.named.get(word[0].replace("_", " "))
            if not isinstance(value, int) or not dice.is_macro_name(word[0]):
                return word[0]
            return f"({value})" if value < 0 else str(value)

        return _WORD.sub(number_for, notation)


def sheet_of(who: Character) -> FreeformSheet:
    return who.sheet_as(FreeformSheet)


def _run_together(name: str, text: str) -> RuleError:
    return RuleError(
        f"“{name} {text}” holds more than one number or roll. "
        "Put a comma between entries, and any note in square brackets."
    )


def is_several(request: dice.Request) -> bool:
    return sum(job.times for job in request.jobs) > 1


def _tidy_name(typed: str) -> str:
    name = " ".join(re.sub("[-_]", " ", fold(typed).replace("'", "")).split())
    return _SYNONYMS.get(name, name)
