"""A creature's numbers, and what a fight keeps beside them."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from rules.errors import RuleError
from rules.games.freeform.tracked import FIXED, Health, TrackedSheet
from rules.message import _
from rules.sheets import Gauge, d20
from rules.sheets.d20 import Creature
from rules.sheets.d20.compact import Compact, Label, Points, Small
from rules.sheets.d20.creature import MAX_ENTRIES, put
from rules.sheets.d20.printed import with_attacks_typed
from rules.sheets.d20.typed import edits
from rules.sheets.d20.words import ABILITIES, PF2_SAVES, SKILLS
from rules.state.character import Character
from rules.text import Name, adjusted, fold, plain, whole_number

MAX_DAMAGE = 99_999
FORM_LIMIT = 4000


class Peril(Compact):
    """How near death a player character is."""

    down: bool = False
    dying: Small = 0
    """Failed death saves, or the dying value."""
    saved: Small = 0
    wounded: Small = 0
    dead: bool = False


SAFE = Peril()


class Vitals(Compact):
    """All that a blow changes, so that it can be taken back."""

    damage: Points = 0
    temp: Points = 0
    peril: Peril = SAFE


class D20Sheet(TrackedSheet):
    """Its `init` is set only by the option of that name, and wins over the creature's."""

    keywords = ("resist", "immune", "vulnerable", "weak", "trait", "multiattack")
    most_entries: ClassVar[int] = 2 * MAX_ENTRIES
    peril_numbers: ClassVar[dict[str, str]]
    """What `/set` calls the fields of `peril`."""

    creature: Creature
    peril: Peril = SAFE
    owes_roll: bool = False
    """This turn's death save or recovery check."""
    attacks: Small = 0
    """This turn."""
    blows: int = 0
    """Taken so far, which numbers each."""
    recharging: tuple[Label, ...] = ()
    sustains: Annotated[tuple[tuple[str, Name], ...], Field(max_length=200)] = ()
    """Who bears which effect for as long as this one concentrates."""

    @property
    def health(self) -> Health:
        it = self.creature
        return Health(it.max_hp, it.damage, it.temp_hp, "" if it.max_hp else it.hp_dice)

    @property
    def hp(self) -> int | None:
        return self.creature.hp

    def with_health(self, health: Health) -> Self:
        most, damage, temp, _dice = health
        return self.with_numbers(max_hp=most, damage=min(damage, MAX_DAMAGE), temp_hp=temp)

    def with_numbers(self, **changes: object) -> Self:
        return self.evolve(creature=self.creature.evolve(**changes))

    def changed_by(self, amount: int) -> Self:
        """The dead are past healing. Setting their hit points brings them back."""
        return self if self.peril.dead else super().changed_by(amount)

    @property
    def vitals(self) -> Vitals:
        return Vitals(damage=self.creature.damage, temp=self.creature.temp_hp, peril=self.peril)

    def with_vitals(self, vitals: Vitals) -> Self:
        creature = self.creature.evolve(damage=vitals.damage, temp_hp=vitals.temp)
        return self.evolve(creature=creature, peril=vitals.peril)

    @property
    def defense(self) -> tuple[str, int] | None:
        ac = self.creature.ac
        return None if ac is None else ("ac", ac - self.defense_lost)

    def with_init(self, typed: str) -> Self:
        if (bonus := self.creature.check(typed)) is not None:
            typed = f"{bonus:+}"
        sheet = self.evolve(init=typed)
        if typed.startswith(FIXED):
            whole_number(typed.removeprefix(FIXED))
        else:
            sheet.request(sheet.initiative_roll("d20"))
        return sheet

    def initiative_roll(self, die: str) -> str:
        bonus = None if self.init else self.creature.initiative
        return f"{die}{bonus:+}" if bonus else super().initiative_roll(die)

    def keeps_name(self, name: str) -> bool:
        return name in self.roll_names()

    def checks(self) -> dict[str, int]:
        """Every save, skill and ability that the sheet has a bonus for."""
        it = self.creature
        saves = [f"{save} save" for save in (ABILITIES if it.game == "5e" else PF2_SAVES)]
        names = (*saves, *sorted({*it.skills, *SKILLS[it.game]}), *ABILITIES)
        return {name: bonus for name in names if (bonus := it.bonus(name)) is not None}

    def roll_names(self) -> dict[str, int | str]:
        """An ability stands for its modifier."""
        it = self.creature
        own = {"hp": it.hp, "max hp": it.max_hp, "ac": it.ac, "level": it.level}
        return {**it.numbers, **{n: v for n, v in own.items() if v is not None}, **self.checks()}

    def numbers(self) -> dict[str, int | str]:
        it = self.creature
        return {
            **it.numbers,
            **it.skills,
            **{f"{name} save": bonus for name, bonus in it.saves.items()},
            **it.modifiers,
            **it.scores,
            **{fold(counter.name): counter.left for counter in it.counters},
            **{name: getattr(self.peril, field) for name, field in self.peril_numbers.items()},
            "hp": it.hp or 0,
            "max hp": it.max_hp or 0,
            "temp hp": it.temp_hp,
            "ac": it.ac or 0,
            "attacks made": self.attacks,
        }

    def with_number(self, field: str, typed: str) -> Self:
        """A change stops at a pool's maximum. A new value raises it, if it has to."""
        it, number = self.creature, adjusted(int(self.numbers()[field]), typed)
        adds = plain(typed).startswith("+")
        if field == "hp":
            return self.with_hp(min(number, it.max_hp or number) if adds else number)
        if field == "attacks made":
            return self.evolve(attacks=number)
        if field in self.peril_numbers:
            return self.evolve(peril=self.peril.evolve(**{self.peril_numbers[field]: number}))
        if (counter := it.counter(field)) is None:
            is_bonus = field in it.modifiers or field in it.skills
            return self.pasted(f"{field}: {number:+}" if is_bonus else f"{field}: {number}")
        if number < 0:
            raise RuleError(_("{name} has to stop at {least}.", name=field, least=0))
        most = counter.most if adds else max(number, counter.most)
        counter = counter.evolve(most=most, used=max(0, most - number))
        return self.with_numbers(counters=put(it.counters, counter))

    def counters(self) -> dict[str, Gauge]:
        return {one.name: Gauge(one.left, one.most) for one in self.creature.counters}

    def gauges(self) -> dict[str, Gauge]:
        counters = {fold(c.name): Gauge(c.left, c.most) for c in self.creature.counters}
        return {"hp": Gauge(self.hp or 0, self.creature.max_hp or 0), **counters}

    def with_gauge(self, pool: str, gauge: Gauge) -> Self:
        return self.with_number(pool, f"={gauge.now}")

    def as_text(self) -> str:
        """As many whole lines as a form holds. The rest is edited from its own section."""
        text = d20.as_text(self.creature)
        return text if len(text) <= FORM_LIMIT else text[:FORM_LIMIT].rpartition("\n")[0]

    def edits(self, opened_with: str, text: str) -> str:
        return edits(opened_with, text)

    def pasted(self, text: str, left_out: list[str] | None = None, form: bool = False) -> Self:
        return self.with_creature(d20.pasted(self.creature, with_attacks_typed(text), left_out))

    def with_creature(self, creature: Creature) -> Self:
        init = self.init if creature.init == self.creature.init else ""
        return self.evolve(creature=creature, init=init)


class FifthSheet(D20Sheet):
    kind: Literal["5e.sheet"] = "5e.sheet"
    peril_numbers = {"death failures": "dying", "death successes": "saved"}

    creature: Creature = Creature(game="5e")


class PathfinderSheet(D20Sheet):
    kind: Literal["pf2.sheet"] = "pf2.sheet"
    peril_numbers = {"dying": "dying", "wounded": "wounded"}

    creature: Creature = Creature(game="pf2")


def sheet_of(who: Character) -> D20Sheet:
    return who.sheet_as(D20Sheet)


def creature_of(who: Character) -> Creature:
    return sheet_of(who).creature
