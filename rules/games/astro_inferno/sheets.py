"""A death singer's sheet, and an adversary's."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field

from rules.errors import RuleError
from rules.games.astro_inferno import sizes, skills
from rules.games.astro_inferno.weapons import (
    MAX_VALUE,
    MAX_WEAPONS,
    UNARMED,
    Value,
    Weapon,
    name_and_stats,
    read_weapon,
)
from rules.message import LabelledEnum, _
from rules.sheets import Entry, Gauge
from rules.sheets.pools import pool_and_part
from rules.state.game_state import Sheet
from rules.text import Name, adjusted, clean_name, fold, pick_word, plain

POOLS = tuple(sizes.POOL_SIZES)
DETAILS = {
    "form": _("Form"),
    "destiny": _("Destiny"),
    "master": _("Master"),
    "inner demon": _("Inner demon"),
    "features": _("Features"),
}
STARTING_QUALITY = 10
PER_EXPERT_TRUTH = 20

Signed = Annotated[int, Field(ge=-MAX_VALUE, le=MAX_VALUE)]

_DROP = ("drop", "remove")
_PLAIN_NUMBERS = ("armor", "threshold", "skill points", "end strain")
_FIELDS = (
    *(*POOLS, *skills.QUALITIES, *_PLAIN_NUMBERS),
    *(f"max {pool}" for pool in POOLS),
    *(f"{pool} bonus" for pool in POOLS),
    *skills.SKILLS,
)
_SPELLINGS = skills.SPELLINGS | {
    "life": "HP",
    "sanity": "SAN",
    "aura": "AUR",
    "armour": "armor",
    **{f"{pool.lower()} max": f"max {pool}" for pool in POOLS},
}


class Singer(Sheet):
    kind: Literal["astro-inferno.singer"] = "astro-inferno.singer"
    keywords = (*DETAILS, *_DROP)

    qualities: dict[str, Value] = {}
    trained: dict[str, Value] = {}
    """The skills that no longer equal their tree's quality."""
    bonus: dict[str, Signed] = {}
    lost: dict[str, Annotated[int, Field(ge=0)]] = {}
    """Pools are kept as what is missing, so that they grow with their quality."""
    armor: Value = 0
    threshold: Value = 0
    """0 leaves it to the GM whether a wound is permanent."""
    skill_points: Value = 0
    end_strain: int = Field(default=0, ge=0, le=1)
    """1 for a feature that permits straining on a conflict end roll."""
    weapons: tuple[Weapon, ...] = Field(default=(), max_length=MAX_WEAPONS)
    details: dict[str, Name] = {}
    formulas: Annotated[dict[str, str], AfterValidator(sizes.carried)] = {}
    """The campaign's own formulas for pools and untrained skills."""

    def value(self, name: str) -> int:
        """Of a quality, a skill, or the untrained skills of a tree."""
        if name in skills.QUALITIES:
            return self.qualities.get(name, STARTING_QUALITY)
        quality, _ = skills.TREES[skills.TREE_OF.get(name, name)]
        if name in self.trained or sizes.UNTRAINED.name not in self.formulas:
            return self.trained.get(name, self.value(quality))
        value = sizes.UNTRAINED.number(self.formulas, self._quality, quality=self.value(quality))
        return min(max(value, 0), MAX_VALUE)

    def _quality(self, name: str) -> int:
        return self.value(name.upper())

    def best(self, tree: str, among: tuple[str, ...] = ()) -> str:
        """Their best skill in a tree, or the tree itself if that one is untrained."""
        names = among or skills.TREES[tree][1]
        best = max(names, key=lambda name: (self.value(name), name in self.trained))
        return best if best in self.trained else tree

    def most(self, pool: str) -> int:
        size = _size(pool, tuple(self.formulas.items()), tuple(self.qualities.items()))
        return max(size + self.bonus.get(pool, 0), 1)

    def left(self, pool: str) -> int:
        return max(self.most(pool) - self.lost.get(pool, 0), 0)

    def has_none(self, pool: str) -> bool:
        return pool in self.lost and not self.left(pool)

    def with_pool(self, pool: str, left: int) -> Self:
        most = self.most(pool)
        return self.evolve(lost=_with(self.lost, pool, most - min(max(left, 0), most)))

    @property
    def expert_truths(self) -> dict[str, int]:
        names = (*skills.QUALITIES, *self.trained)
        return {name: n for name in names if (n := self.value(name) // PER_EXPERT_TRUTH)}

    @property
    def arsenal(self) -> list[Weapon]:
        """Saved weapons, then bare hands unless one of them stands in for those."""
        if any(fold(weapon.name) == fold(UNARMED) for weapon in self.weapons):
            return list(self.weapons)
        return [*self.weapons, Weapon(name=UNARMED, tgt=max(self.value("SPD") // 5, 1))]

    def skill_with(self, weapon: Weapon) -> str:
        unarmed = fold(weapon.name) == fold(UNARMED)
        return weapon.skill or self.best("Warfare", skills.MELEE if unarmed else ())

    def numbers(self) -> dict[str, int | str]:
        return {field: self.number(field) for field in _FIELDS}

    def number(self, field: str) -> int:
        if field in POOLS:
            return self.left(field)
        if field in _PLAIN_NUMBERS:
            return int(getattr(self, field.replace(" ", "_")))
        if field.startswith("max "):
            return self.most(field.removeprefix("max "))
        if field.endswith(" bonus"):
            return self.bonus.get(field.removesuffix(" bonus"), 0)
        return self.value(field)

    def field_named(self, typed: str) -> str:
        return _field_named(typed)

    def with_number(self, field: str, typed: str) -> Self:
        value = adjusted(self.number(field), typed)
        if field in POOLS and value > self.most(field) and not plain(typed).startswith("+"):
            raise RuleError(
                _(
                    "{field} goes up to {most}. Set “max {field}” first.",
                    field=field,
                    most=self.most(field),
                )
            )
        return self._with_value(field, value)

    def _with_value(self, field: str, value: int) -> Self:
        if field in POOLS:
            return self.with_pool(field, value)
        if field in skills.QUALITIES:
            return self.evolve(qualities=self.qualities | {field: value})
        if field in skills.SKILLS:
            return self.evolve(trained=self.trained | {field: value})
        if field in _PLAIN_NUMBERS:
            return self.evolve(**{field.replace(" ", "_"): value})
        pool = field.removeprefix("max ").removesuffix(" bonus")
        if field.startswith("max "):
            if not 1 <= value <= MAX_VALUE:
                raise RuleError(_("{field} goes from 1 to {most}.", field=field, most=MAX_VALUE))
            value -= self.evolve(bonus={}).most(pool)
        return self.evolve(bonus=_with(self.bonus, pool, value))

    def as_text(self) -> str:
        # Full pools are left out, so that editing a quality resizes them.
        spent = {f"current {pool}": self.left(pool) for pool in POOLS if self.lost.get(pool)}
        numbers, shown = self.numbers() | spent, list(spent)
        shown += [f"{pool} bonus" for pool in POOLS if pool in self.bonus]
        shown += [name for name in _PLAIN_NUMBERS if numbers[name]]
        rows = (skills.QUALITIES, self.trained, shown)
        lines = [", ".join(f"{name} {numbers[name]}" for name in row) for row in rows if row]
        lines += [weapon.as_text() for weapon in self.weapons]
        return "\n".join([*lines, *(f"{name}: {text}" for name, text in self.details.items())])

    def understood(self, entries: list[Entry]) -> Iterator[Entry]:
        for entry in entries:
            if detail := entry.after(DETAILS, marked=True):
                yield detail
            elif name_and_stats(entry.text)[1]:
                yield entry.saying("weapon", entry.text)
            elif drop := entry.after(_DROP):
                yield drop
            else:
                yield from entry.parts()

    def spelt(self, name: str) -> str:
        pool, part = pool_and_part(name)
        return f"{part} {self.field_named(pool)}".strip()

    def with_entries(self, entries: list[Entry], form: bool) -> Self:
        """In the form, what an entry set goes with it, unless the form was typed over.

        Pools and skill points move in play, so a form that was left open does not reset them.
        """
        drops, sheet = [entry for entry in entries if entry.keyword in _DROP], self
        named = {self.spelt(entry.name) for entry in entries if entry.numbers}
        if form and not drops and named & set(skills.QUALITIES):
            kept = self.model_dump(include={"qualities", "lost", "skill_points", "formulas"})
            sheet = self.model_validate(kept)
        rest = [entry for entry in entries if entry.keyword not in _DROP]
        return super(Singer, sheet).with_entries(drops + rest, form)

    def with_entry(self, entry: Entry) -> Self:
        if entry.keyword in DETAILS:
            return self.evolve(details=self.details | {entry.keyword: clean_name(entry.words)})
        if entry.keyword in _DROP:
            return self._without(entry.words)
        if not entry.keyword:
            return super().with_entry(entry)
        weapons = {fold(weapon.name): weapon for weapon in (*self.weapons, read_weapon(entry.text))}
        if len(weapons) > MAX_WEAPONS:
            raise RuleError(
                _("A sheet holds {most} weapons. Remove one with “drop Spear”.", most=MAX_WEAPONS)
            )
        return self.evolve(weapons=tuple(weapons.values()))

    def gauges(self) -> dict[str, Gauge]:
        return {pool: Gauge(self.left(pool), self.most(pool)) for pool in POOLS}

    def is_size(self, pool: str, number: int) -> bool:
        """A quality sets the size, so a smaller number is what is left."""
        return number >= self.most(pool)

    def with_gauge(self, pool: str, gauge: Gauge) -> Self:
        resized = gauge.most != self.most(pool)
        sheet = self._with_value(f"max {pool}", gauge.most) if resized else self
        return sheet.with_pool(pool, gauge.now)

    def _without(self, typed: str) -> Self:
        names = [*(weapon.name for weapon in self.weapons), *self.trained, *self.details]
        name = pick_word(typed, names, _("weapon, trained skill or detail"))
        return self.evolve(
            weapons=[weapon for weapon in self.weapons if weapon.name != name],
            trained=_with(self.trained, name, None),
            details=_with(self.details, name, None),
        )


class Rank(LabelledEnum):
    MINION = "minion", _("minion")
    CHAMPION = "champion", _("champion")
    BOSS = "boss", _("boss")


class Adversary(Sheet):
    kind: Literal["astro-inferno.adversary"] = "astro-inferno.adversary"

    rank: Rank = Rank.CHAMPION
    mortality: Signed = 0
    highest_damage: Value = 0
    """The largest single hit that it has taken in this conflict."""
    damage: Value = 0
    """What it deals to a failed defense."""
    heads: Value = 1
    trouble: Annotated[str, Field(max_length=200)] = ""
    """A ready-made end trouble."""

    @property
    def relentless(self) -> bool:
        return self.rank is not Rank.MINION

    @property
    def fallen(self) -> bool:
        return not self.relentless and self.heads == 0

    @property
    def end_goal(self) -> int:
        return self.mortality + self.highest_damage

    def hit(self, damage: int, heads: int, adds_up: bool = False, earlier: int = 0) -> Self:
        """`earlier` is what the same blow has already dealt it."""
        felled = 0 if self.relentless or damage == 0 else min(heads, self.heads)
        highest = max(self.highest_damage, damage)
        if adds_up:
            highest = min(self.highest_damage + max(damage - earlier, 0), MAX_VALUE)
        return self.evolve(highest_damage=highest, heads=self.heads - felled)

    def numbers(self) -> dict[str, int | str]:
        numbers = super().numbers()
        return {f: n for f, n in numbers.items() if f != "heads" or not self.relentless}


@lru_cache(maxsize=4096)
def _size(
    pool: str, formulas: tuple[tuple[str, str], ...], qualities: tuple[tuple[str, int], ...]
) -> int:
    """A board shows two pools or more for each singer."""
    values = dict(qualities)
    size = sizes.POOL_SIZES[pool].number(
        dict(formulas), lambda name: values.get(name.upper(), STARTING_QUALITY)
    )
    return min(max(size, 1), MAX_VALUE)


@lru_cache(maxsize=1024)
def _field_named(typed: str) -> str:
    """Every singer has the same numbers, and a paste asks for each several times."""
    return Sheet.field_named(Singer(), _SPELLINGS.get(fold(typed), typed))


def _with(values: dict[str, Any], key: str, value: int | None) -> dict[str, Any]:
    """Zeros are not kept, so equal sheets compare equal."""
    others = {name: old for name, old in values.items() if name != key}
    return others | {key: value} if value else others
