"""All that the two games do differently."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from rules.games.d20.conditions import Conditions
from rules.games.d20.damage import Handful
from rules.games.d20.sheet import Peril
from rules.message import Text
from rules.sheets.d20 import Action, Creature, Defense
from rules.sheets.d20.actions import Success
from rules.sheets.d20.words import Game
from rules.state.character import Character, Edge
from rules.systems import Grade


class Wound(NamedTuple):
    """Damage that leaves a player character at 0 hit points."""

    amount: int
    past_zero: int
    most: int
    critical: bool
    nonlethal: bool


class Edition(ABC):
    game: ClassVar[Game]
    conditions: ClassVar[Conditions]
    """Every condition that is suggested, with what it does to rolls."""
    defenses: ClassVar[Mapping[str, Defense]] = {}
    """Those that a condition gives."""
    fading: ClassVar[tuple[str, ...]] = ()
    """Conditions whose value drops at the end of each turn."""
    slept_off: ClassVar[tuple[str, ...]]
    """Conditions whose value drops with a long rest."""
    helpless: ClassVar[tuple[str, ...]]
    """Conditions that end concentration."""

    saves: ClassVar[Mapping[str, Text]]
    usual_success: ClassVar[Success]
    """What a save does to damage, unless something else is said."""
    advantage: ClassVar[Text]
    disadvantage: ClassVar[Text]
    least_damage: ClassVar[int]
    critical_factor: ClassVar[int]
    persistent_at: ClassVar[Edge]
    persistent_dc: ClassVar[int | None] = None
    """Of the flat check that ends it."""
    dying_roll: ClassVar[Text]
    dying_tags: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def attack(self, face: int, total: int, ac: int, crit: int) -> Grade: ...

    @abstractmethod
    def check(self, face: int, total: int, dc: int) -> Grade: ...

    @abstractmethod
    def critical(self, damage: list[Handful], action: Action, who: Character) -> list[Handful]:
        """The dice of a critical hit, before `critical_factor`."""

    @abstractmethod
    def system_roll(self, bonus: int, kind: str, attack: Action | None) -> str:
        """As `/roll` takes it. `kind` is check, save or attack."""

    def attack_penalty(self, made: int, action: Action) -> int:
        return 0

    def concentration_dc(self, damage: int) -> int | None:
        return None

    # At 0 hit points

    @abstractmethod
    def struck(self, peril: Peril, wound: Wound) -> Peril: ...

    @abstractmethod
    def settled(self, peril: Peril, down: bool, doomed: int) -> Peril:
        """What follows from being down or up, however it came about. Twice changes nothing."""

    @abstractmethod
    def is_dying(self, peril: Peril) -> bool: ...

    @abstractmethod
    def stabilized(self, peril: Peril) -> Peril: ...

    @abstractmethod
    def dying_dc(self, peril: Peril) -> int: ...

    @abstractmethod
    def after_dying_roll(self, peril: Peril, face: int, total: int) -> tuple[Grade, Peril, int]:
        """With the hit points that they regain."""

    @abstractmethod
    def peril_text(self, peril: Peril) -> Text:
        """For the living. Blank if there is nothing to say."""

    @abstractmethod
    def slept(self, before: Creature, rested: Creature) -> Creature:
        """After a long rest. `rested` has its counters full."""
