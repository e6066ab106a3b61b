"""The numbers that a game keeps on a character, conflict, scene or campaign."""

import re
from typing import Literal, Self, TypeVar

from pydantic import ValidationError

from rules.errors import RuleError
from rules.model import Variant
from rules.text import adjusted, entries, pick_word, quoted

L = TypeVar("L", bound="Ledger")


class Ledger(Variant):
    """A game's own state. `/set` reaches every whole-number field unless these are overridden."""

    def numbers(self) -> dict[str, int | str]:
        """What `/set` can change, by the name that a player types."""
        return {name.replace("_", " "): n for name, n in self.__dict__.items() if type(n) is int}

    def with_number(self, field: str, typed: str) -> Self:
        """A copy with one of `numbers` changed to `7`, or by `+2` or `-3`."""
        value = adjusted(int(self.numbers()[field]), typed)
        return self.evolve(**{field.replace(" ", "_"): value})

    def field_named(self, typed: str) -> str:
        return pick_word(typed.replace("_", " "), self.numbers(), "number")

    def corrected(self, field: str, typed: str) -> Self:
        try:
            return self.with_number(field, typed)
        except ValidationError as error:
            raise out_of_range(field, error) from None

    def as_a(self, kind: type[L]) -> L:
        if not isinstance(self, kind):
            raise RuleError("That belongs to another game. /campaign show says which one is here.")
        return self


class Blank(Ledger):
    """For a game that keeps nothing there."""

    kind: Literal["blank"] = "blank"


class Sheet(Ledger):
    """A character's or a foe's numbers. Every field has a default."""

    def as_text(self) -> str:
        """The sheet as `pasted` reads it."""
        return ", ".join(f"{field} {value}" for field, value in self.numbers().items())

    def pasted(self, text: str) -> Self:
        """A copy with every entry of a line such as `PHY 12, stealth 14` applied."""
        sheet = self
        for entry in entries(text):
            try:
                sheet = sheet.with_entry(entry)
            except ValidationError as error:
                raise out_of_range(quoted(entry), error) from None
        return sheet

    def rewritten(self, text: str) -> Self:
        """A copy from an edited `as_text`, in which a deleted entry may mean a removal."""
        return self.pasted(text)

    def with_entry(self, entry: str) -> Self:
        field, value = name_and_number(entry)
        return self.with_number(self.field_named(field), f"={value}")


def name_and_number(entry: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.*?[^\s\d:=+-])[\s:=]*([+-]?[0-9]{1,9})", entry)
    if parts is None:
        raise RuleError(f"{quoted(entry)} needs a name, then a number.")
    return parts[1], int(parts[2])


_LIMITS = {
    "ge": "the least is {}",
    "gt": "it must be more than {}",
    "le": "the most is {}",
    "lt": "it must be less than {}",
    "max_length": "the longest is {}",
    "min_length": "the shortest is {}",
}


def limit_passed(error: ValidationError) -> str | None:
    """Which limit a value is past, in our own words and never the library's."""
    # A field of several types has a problem for each, and only one of them is about a limit.
    for problem in error.errors():
        context = problem.get("ctx", {})
        if problem["type"] == "value_error":
            return str(context["error"])
        for limit, reason in _LIMITS.items():
            if limit in context:
                return reason.format(context[limit])
    return None


def out_of_range(what: str, error: ValidationError) -> RuleError:
    if reason := limit_passed(error):
        return RuleError(f"That is out of range for {what}: {reason}.")
    return RuleError(f"That is not a value that {what} can have.")
