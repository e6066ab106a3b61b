"""The parts from which a system's file is put together: words, outcomes, flags and steps."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from re import Match
from types import MappingProxyType
from typing import Literal, NamedTuple

from rules.dice import NotationError
from rules.message import Text, _, code, listed, spaced
from rules.systems.pools import Numbers, Pool, Tally


class UsageError(NotationError):
    """A system's roll that cannot be read, and spellings that a card may offer as buttons."""

    def __init__(self, reason: Text, spellings: Sequence[str] = ()) -> None:
        offers = listed(map(code, spellings), "or")
        super().__init__(spaced(reason, offers and _("Try: {spellings}", spellings=offers)))
        self.reason = reason
        self.spellings = tuple(spellings)


class Ask(Numbers):
    """What was typed: each word's number, 1 for a bare word, and 0 for an absent one."""

    __slots__ = ()

    @property
    def n(self) -> int:
        """The main number."""
        return self["n"]

    @property
    def mod(self) -> int:
        """The signed number, in a system that keeps it apart from the main one."""
        return self["mod"]

    @property
    def vs(self) -> int | None:
        return self.get("vs")


class Grade(IntEnum):
    """How good an outcome is for the roller."""

    DISASTER = -2
    BAD = -1
    NONE = 0
    MIXED = 1
    GOOD = 2
    GREAT = 3


class Outcome:
    __slots__ = ("grade", "id", "label")

    def __init__(self, id: str, label: Text, grade: Grade) -> None:
        self.id, self.label, self.grade = id, label, grade

    def __repr__(self) -> str:
        return f"Outcome({self.id!r})"


class Flag(NamedTuple):
    """A side result, which has odds of its own and never splits an outcome."""

    id: str
    label: Text
    test: Callable[[Ask, Tally], object]


class Main(NamedTuple):
    """The number that needs no word."""

    hint: str
    low: int
    high: int
    signs: Literal["modifier", "sum", "apart"] = "sum"
    """Signed numbers are it, and it is optional; or they add to it; or they are `mod`."""
    floor: bool = False
    """Less than `low` counts as `low`."""
    unless: tuple[str, ...] = ()
    """Words that are typed in its place."""
    form: str = "{}"
    keys: tuple[str, ...] = ("n",)


class Word(NamedTuple):
    name: str
    also: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    """The least and the most of its number. None if it takes no number."""
    alone: int | None = 1
    """What it means with no number. None if it needs one."""
    default: int | None = 0
    group: str = ""
    """Words of one group exclude each other."""

    @property
    def usage(self) -> str:
        return self.name + ("" if not self.span else " N" if self.alone is None else " [N]")


class Alias(NamedTuple):
    """Another spelling: a pattern, and our form with `{1}` for a group.

    A part of the form in square brackets is left out if a group in it matched nothing.
    """

    pattern: str
    form: str | Callable[[Match[str]], str] = ""
    refusal: Text = ""
    """If given, nothing is rolled, and the forms (parted by `|`) are offered."""
    peer: str = ""
    example: str = ""


class Step(NamedTuple):
    """What a player can do about a roll."""

    id: str
    label: Text
    counter: str = ""
    """What it spends, if the sheet has a counter of this name."""
    pools: Sequence[Pool] = ()
    """The dice of the new roll. By default, all stay as they fell."""
    changes: Mapping[str, int] = MappingProxyType({})
    """To what was asked."""
    cost: int = 1
    priced_by_dice: bool = False
    """`cost` would give a hidden roll away."""
    resets: int | None = None
    """The counter goes to this, in place of paying `cost`."""
    merit: Callable[[Ask, Tally], float] | None = None
    """If given, the pools are thrown `tries` times and the best roll stands, the old included."""
    tries: int = 1
    then: Mapping[str, int] | None = None
    """In place of all that, what is asked of another roll."""
    asks: Text = ""
    """A question for the player, whose answer is that roll's main number."""


class Initiative(NamedTuple):
    """Undercup's default for a system's turn order. Dice stand in for a game's own cards."""

    dice: str
    """Plain notation, with `{}` for the sheet's number."""
    stat: str = "initiative"
    lowest_first: bool = False
    cards: bool = False
    """It is dealt each round from a standard deck with jokers, and `dice` are not rolled."""

    def notation(self, number: int) -> str:
        return self.dice.format(number).replace("+-", "-")
