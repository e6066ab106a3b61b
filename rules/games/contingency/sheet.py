"""Player characters and adversaries."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.errors import RuleError
from rules.message import LabelledEnum, Text, _, joined, spaced
from rules.sheets import Entry, Gauge
from rules.state.game_state import Sheet
from rules.text import Name, adjusted, fold, pick_word, quoted, suggestions

MAX_ATTRIBUTES = 12
MAX_RATING = 6
MAX_MARKS = 2
MAX_POOL = 8
MAX_CONDITIONS = 10
MAX_TRAUMAS = 12
MAX_TOKENS = 999
UNNAMED = "unnamed"
"""A Trauma that its player has yet to describe."""

Tokens = Annotated[int, Field(ge=0, le=MAX_TOKENS)]
Attribute = Annotated[str, Field(min_length=1, max_length=30)]


class Pool(LabelledEnum):
    ENDURANCE = "endurance", _("Endurance")
    MORALE = "morale", _("Morale")

    @property
    def key(self) -> str:
        """As a sheet's text spells it."""
        return self.value.title()


class Adversary(Sheet):
    kind: Literal["contingency.adversary"] = "contingency.adversary"

    tokens: Tokens = 2


class Hero(Sheet):
    kind: Literal["contingency.sheet"] = "contingency.sheet"
    keywords = ("trauma", "no")

    attributes: dict[Attribute, Annotated[int, Field(ge=0, le=MAX_RATING)]] = Field(
        default={"Grace": 2, "Harmony": 2}, max_length=MAX_ATTRIBUTES
    )
    marks: dict[str, Annotated[int, Field(ge=0, le=MAX_MARKS)]] = {}
    endurance: int = Field(default=4, ge=0)
    endurance_max: int = Field(default=4, ge=1, le=MAX_POOL)
    morale: int = Field(default=4, ge=0)
    morale_max: int = Field(default=4, ge=1, le=MAX_POOL)
    conditions: dict[Name, Annotated[int, Field(ge=1, le=MAX_POOL)]] = Field(
        default={}, max_length=MAX_CONDITIONS
    )
    traumas: tuple[Name, ...] = Field(default=(), max_length=MAX_TRAUMAS)
    tokens: Tokens = 0
    """Tension Tokens that the GM may spend only on this character."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for pool in Pool:
            if self.dice(pool) > self.most(pool):
                raise ValueError(_("the most is {limit}", limit=self.most(pool)))
        if not self.marks.keys() <= self.attributes.keys():
            raise ValueError(_("only an attribute takes marks"))
        return self

    def dice(self, pool: Pool) -> int:
        return self.endurance if pool is Pool.ENDURANCE else self.morale

    def most(self, pool: Pool) -> int:
        return self.endurance_max if pool is Pool.ENDURANCE else self.morale_max

    def gauge(self, pool: Pool) -> Text:
        return spaced(pool, joined("/", (self.dice(pool), self.most(pool))))

    @property
    def dropped(self) -> bool:
        return not (self.endurance and self.morale)

    def marks_on(self, attribute: str) -> int:
        return self.marks.get(attribute, 0)

    def attribute(self, typed: str) -> str:
        return pick_word(typed, self.attributes, _("attribute"))

    def lacks(self, typed: str) -> bool:
        """It is no attribute of theirs, and neither part of one nor a slip for one."""
        text, names = fold(typed), [fold(name) for name in self.attributes]
        return not (suggestions(typed, names) or get_close_matches(text, names, 1, 0.7))

    def least_marked(self) -> str:
        if not self.attributes:
            raise RuleError(
                _("That takes a mark on an attribute. Add one with /contingency sheet.")
            )
        return min(self.attributes, key=self.marks_on)

    def with_marks(self, attribute: str, marks: int) -> Self:
        return self.evolve(marks=_with(self.marks, attribute, marks))

    def with_condition(self, name: str, dice: int) -> Self:
        """No dice ends it."""
        name = _spelt(name, self.conditions)
        return self.evolve(conditions=_with(self.conditions, name, dice))

    def with_pool(self, pool: Pool, dice: int, most: int | None = None) -> Self:
        most = self.most(pool) if most is None else most
        return self.evolve(**{pool.value: dice, f"{pool}_max": most})

    def regained(self, dice: int) -> Self:
        return self.evolve(**{p.value: min(self.dice(p) + dice, self.most(p)) for p in Pool})

    # /set

    def numbers(self) -> dict[str, int | str]:
        return {
            **super().numbers(),
            "traumas": len(self.traumas),
            **{f"{name} pool": dice for name, dice in self.conditions.items()},
            **self.attributes,
            **{f"{name} marks": self.marks_on(name) for name in self.attributes},
        }

    def with_number(self, field: str, typed: str) -> Self:
        value = adjusted(int(self.number(field)), typed)
        name, _space, part = field.rpartition(" ")
        if field in self.attributes:
            return self.evolve(attributes=self.attributes | {field: value})
        if part == "marks":
            return self.with_marks(name, value)
        if part == "pool":
            return self.with_condition(name, value)
        if part == "max":
            pool = Pool[name.upper()]
            return self.with_pool(pool, min(self.dice(pool), max(value, 0)), value)
        if field != "traumas":
            return super().with_number(field, typed)
        if not 0 <= value <= MAX_TRAUMAS:
            raise RuleError(_("Traumas go from 0 to {most}.", most=MAX_TRAUMAS))
        return self.evolve(traumas=(*self.traumas, *[UNNAMED] * value)[:value])

    # Pasting

    def as_text(self) -> str:
        lines = [
            [f"{name} {rating}" for name, rating in self.attributes.items()],
            [f"{key} {gauge}" for key, gauge in self.gauges().items()],
            [f"{name} marks {marks}" for name, marks in self.marks.items()],
            [f"Trauma: {trauma}" for trauma in self.traumas],
        ]
        return "\n".join(", ".join(line) for line in lines if line)

    def understood(self, entries: list[Entry]) -> Iterator[Entry]:
        for entry in entries:
            # With no colon, "trauma 2" is likelier a slip for "traumas 2".
            phrase = entry.after(self.keywords, marked=bool(entry.numbers))
            if phrase and phrase.words:
                yield phrase
            else:
                yield from Entry.of(re.sub(r"(?i)(?<=[0-9])d8?\b", "", entry.text)).parts()

    def spelt(self, name: str) -> str:
        return _POOL_WORDS.get(fold(name)) or _spelt(name, self.numbers())

    def with_entries(self, entries: list[Entry], form: bool) -> Self:
        """Traumas are listed afresh, so that editing one does not add a second.

        In the form an attribute or a Trauma goes with its entry, unless it was typed over.
        """
        named = {fold(entry.name) for entry in entries}
        start = self.evolve(traumas=()) if "trauma" in named else self
        sheet = super(Hero, start).with_entries(entries, form)
        unnamed = [name for name in sheet.attributes if fold(name) not in named]
        if not form or len(unnamed) == len(sheet.attributes):
            return sheet
        for name in unnamed:
            sheet = sheet._without(name)
        return sheet if "trauma" in named else sheet.evolve(traumas=())

    def with_entry(self, entry: Entry) -> Self:
        if entry.keyword == "trauma":
            return self.evolve(traumas=(*self.traumas, entry.words))
        if entry.keyword:
            return self._without(self.attribute(entry.words))
        if len(entry.numbers) > 1 and entry.is_numeric:
            raise RuleError(
                _("{text}: only Endurance and Morale have a maximum.", text=quoted(entry.text))
            )
        value, field = entry.whole(), self.spelt(entry.name)
        if marked := re.fullmatch(r"(.+) marks?", field, re.I):
            return self.with_marks(self.attribute(marked[1]), value)
        if field in self.numbers():
            return self.with_number(field, f"={value}")
        return self.evolve(attributes=self.attributes | {_new_attribute(field): value})

    def gauges(self) -> dict[str, Gauge]:
        return {pool.key: Gauge(self.dice(pool), self.most(pool)) for pool in Pool}

    def with_gauge(self, pool: str, gauge: Gauge) -> Self:
        return self.with_pool(Pool[pool.upper()], gauge.now, gauge.most)

    def _without(self, attribute: str) -> Self:
        kept = {name: rating for name, rating in self.attributes.items() if name != attribute}
        return self.evolve(attributes=kept, marks=_with(self.marks, attribute, 0))


_POOL_WORDS = {word: pool.key for pool in Pool for word in (pool.value, pool[:3], pool[0])}
_RESERVED = {"no", "push", "mark", "marks", "max", "pool", "trauma", "token", "condition"}


def _new_attribute(name: str) -> str:
    """Any name will do, so a slip in one of the sheet's own words must not pass for one."""
    if close := get_close_matches(fold(name), [pool.value for pool in Pool], n=1, cutoff=0.8):
        raise RuleError(
            _("{name} looks like a slip. Did you mean {pool}?", name=quoted(name), pool=close[0])
        )
    if re.search("[0-9]", name):
        raise RuleError(
            _("An attribute's name holds no digits, and {name} does. Rename it.", name=quoted(name))
        )
    if reserved := _RESERVED.intersection(fold(name).split()):
        raise RuleError(
            _("An attribute's name cannot hold the word “{word}”. Rename it.", word=min(reserved))
        )
    return name.title() if name.islower() or name.isupper() else name


def _spelt(name: str, known: dict[str, int] | dict[str, int | str]) -> str:
    return next((old for old in known if fold(old) == fold(name)), name)


def _with(counts: dict[str, int], name: str, count: int) -> dict[str, int]:
    return {key: n for key, n in (counts | {name: count}).items() if n}
