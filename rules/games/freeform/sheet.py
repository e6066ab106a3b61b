"""A sheet for any game: hit points, initiative, and whatever numbers and rolls a table names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints

from rules import dice
from rules.dice.limits import MAX_NAME
from rules.dice.words import ANY_EDGE
from rules.errors import RuleError
from rules.games.freeform.tracked import (
    FIXED,
    MAX_NOTATION,
    MAX_POINTS,
    Health,
    Notation,
    Number,
    TrackedSheet,
    is_several,
)
from rules.message import Text, _
from rules.model import Model
from rules.sheets import Entry, Gauge
from rules.sheets.local_names import among, translations
from rules.sheets.pools import filled, pool_and_part
from rules.text import adjusted, fold, plain, quoted, whole_number

MAX_NAMED = 40
MAX_NOTE = 30

Label = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME)]

TEMP = "temp hp"

_FIXED_INIT = "init fixed"
_DEFENSES = ("ac", "defense", "defence", "armor", "armour")
_SYNONYMS = {
    "hit points": "hp",
    "maxhp": "max hp",
    "hp max": "max hp",
    "max hit points": "max hp",
    "initiative": "init",
    "thp": TEMP,
    **dict.fromkeys(("temp", "temporary hp", "temp hit points", "temporary hit points"), TEMP),
    **dict.fromkeys(("init fixed", "initiative fixed"), _FIXED_INIT),
    "armor class": "ac",
    "armour class": "ac",
}
_KNOWN = ("hp", "max hp", "current hp", TEMP, "ac", "init")
"""What the tracker uses. Any other name is kept in the language that it was typed in."""
_UNITS = ("ft", "feet", "m")
_STRAY_WORD = re.compile(rf"[\w)\]] (?!adv|dis|(?i:{ANY_EDGE}))[^\W\d](?![^[]*\])")
_WORD = re.compile(r"\[[^]]*\]|\b[^\W\d]\w*")


class Detail(Model):
    """What was written beside a named number."""

    most: Number | None = None
    """The size of a pool, as in `slots 3/4`."""
    score: Number | None = None
    """What a modifier comes from, as in `str 16 (+3)`."""
    note: Annotated[str, StringConstraints(max_length=MAX_NOTE)] = ""


class FreeformSheet(TrackedSheet):
    kind: Literal["freeform.sheet"] = "freeform.sheet"

    max_hp: int | None = Field(default=None, ge=1, le=MAX_POINTS)
    damage: int = Field(default=0, ge=0, le=MAX_POINTS)
    hit_dice: Notation = ""
    named: dict[Label, Number | Notation] = Field(default={}, max_length=MAX_NAMED)
    details: dict[Label, Detail] = Field(default={}, max_length=MAX_NAMED)

    @property
    def health(self) -> Health:
        temp = self.named.get(TEMP, 0)
        temp = max(0, temp) if isinstance(temp, int) else 0
        return Health(self.max_hp, self.damage, temp, self.hit_dice)

    def with_health(self, health: Health) -> Self:
        most, damage, temp, dice = health
        named = self.named if temp == self.health.temp else self.named | {TEMP: temp}
        return self.evolve(max_hp=most, damage=damage, hit_dice=dice, named=named)

    def with_init(self, typed: str) -> Self:
        return self.pasted(f"init: {typed}")

    def keeps_name(self, name: str) -> bool:
        return isinstance(self.named.get(name), int)

    @property
    def rolls(self) -> list[str]:
        return [name for name, value in self.named.items() if isinstance(value, str)]

    @property
    def defense(self) -> tuple[str, int] | None:
        for name in _DEFENSES:
            if isinstance(number := self.named.get(name), int):
                return name, number - self.defense_lost
        return None

    def numbers(self) -> dict[str, int | str]:
        named = {
            name: value if isinstance(value, int) else self._filled_in(value)
            for name, value in self.named.items()
        }
        return {"hp": self.hp or 0, "max hp": self.max_hp or 0, **named}

    def field_named(self, typed: str) -> str:
        name = self.spelt(typed)
        name = among(name, (*self.named, *_KNOWN)) or name
        if name == "init":
            raise RuleError(_("Initiative is changed with /track init."))
        return name if name == TEMP else super().field_named(name)

    def with_number(self, field: str, typed: str) -> Self:
        """A change stops at a pool's maximum. A new value raises it, if it has to."""
        now = self.numbers().get(field, 0)
        if isinstance(now, str):
            # A stored roll such as 3/4 is a pool to whoever changes it by an amount.
            if re.fullmatch("[0-9]+/[0-9]+", now) and plain(typed).startswith(("+", "-")):
                return self.pasted(f"{field} {now}").with_number(field, typed)
            return self.pasted(f"{field}: {plain(typed).removeprefix('=')}")
        number, gauge = adjusted(now, typed), self.gauges().get(field)
        if field == "max hp":
            damage = 0 if self.hp is None else max(0, number - self.hp)
            return self.evolve(max_hp=number, damage=damage, hit_dice="")
        if gauge is None:
            note = self.details.get(field, Detail()).note
            return self._with_named(field, number, Detail(note=note)).checked()
        if number < 0:
            raise RuleError(_("{name} has to stop at {least}.", name=field, least=0))
        if gauge.most and plain(typed).startswith("+"):
            number = min(number, gauge.most)
        return self.with_gauge(field, Gauge(number, max(number, gauge.most)))

    def written(self, name: str) -> str:
        """A named value, with all that was written beside it."""
        value, detail = self.named[name], self.details.get(name, Detail())
        if detail.score is not None:
            return f"{detail.score} ({value:+})"
        most = "" if detail.most is None else f"/{detail.most}"
        return f"{value}{most}" + (f" ({detail.note})" if detail.note else "")

    def as_text(self) -> str:
        hp = f"{self.hp}/{self.max_hp}" if self.max_hp else self.hit_dice
        values = {"hp": hp, "init": self.init, **{name: self.written(name) for name in self.named}}
        return ", ".join(_as_entry(name, value) for name, value in values.items() if value)

    def understood(self, entries: list[Entry]) -> Iterator[Entry]:
        parts = [part for whole in entries for part in whole.parts()]
        ours = translations((part.name for part in parts), self.named)
        for part in parts:
            entry = replace(part, name=ours[part.name]) if ours.get(part.name) in _KNOWN else part
            if entry.numbers and not entry.dice and entry.words == "%":
                yield replace(entry, value=entry.value.rstrip(" %"), words="")
                continue
            unit = entry.numbers and not entry.aside and fold(entry.words) in _UNITS
            yield replace(entry, aside=entry.words, words="") if unit else entry

    def spelt(self, name: str) -> str:
        name = " ".join(re.sub("[-_]", " ", fold(name).replace("'", "")).split())
        return _SYNONYMS.get(name, name)

    def uses_aside(self, entry: Entry) -> bool:
        name = self.spelt(entry.name)
        if not entry.is_numeric or (name == "hp" and Entry.of(f"hp {entry.aside}").dice):
            return True
        pool = self.spelt(pool_and_part(entry.name)[0]) in self.gauges() or len(entry.numbers) > 1
        return not pool and name not in ("init", _FIXED_INIT) and len(entry.aside) <= MAX_NOTE

    def with_entries(self, entries: list[Entry], form: bool) -> Self:
        return super().with_entries(entries, form).checked()

    def with_entry(self, entry: Entry) -> Self:
        """`none` takes the name off the sheet. Notation is not yet `checked`."""
        name, value = self.spelt(entry.name), entry.value.casefold()
        if not value:
            raise RuleError(
                _(
                    "{entry} needs a name, then a number or dice: dex 3, sword d20+5.",
                    entry=quoted(entry.text),
                )
            )
        if name == _FIXED_INIT:
            return self.evolve(init=f"{FIXED}{entry.whole()}")
        if name == "init":
            init = f"{entry.whole():+}" if entry.is_numeric else value
            return self.evolve(init="" if init == "none" else init)
        if name in ("hp", "max hp"):
            if entry.is_numeric:
                return super().with_entries([replace(entry, name=name)], form=False)
            dice, damage = ("", 0) if value == "none" else (value, self.damage)
            return self.evolve(max_hp=None, damage=damage, hit_dice=dice)
        if not entry.is_numeric:
            return self._with_named(name, None if value == "none" else value)
        if len(entry.numbers) == 2:
            return self.with_gauge(name, filled(name, Gauge(0, 0), [entry], lambda _size: True))
        if entry.modifier is not None:
            return self._with_named(name, entry.modifier, Detail(score=entry.whole()))
        note = entry.aside if self.uses_aside(entry) else ""
        return self._with_named(name, entry.whole(), Detail(note=note))

    def gauges(self) -> dict[str, Gauge]:
        most = self.max_hp or 0
        return {"hp": Gauge(most - self.damage, most)} | {
            name: Gauge(now, detail.most)
            for name, detail in self.details.items()
            if detail.most is not None and isinstance(now := self.named.get(name), int)
        }

    def with_gauge(self, pool: str, gauge: Gauge) -> Self:
        if pool == "hp":
            return self.evolve(max_hp=gauge.most, damage=gauge.most - gauge.now, hit_dice="")
        return self._with_named(pool, gauge.now, Detail(most=gauge.most))

    def _with_named(self, name: str, value: int | str | None, detail: Detail | None = None) -> Self:
        named = {n: v for n, v in (self.named | {name: value}).items() if v is not None}
        details = self.details | {name: detail or Detail()}
        return self.evolve(named=named, details={n: d for n, d in details.items() if d != Detail()})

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
                raise RuleError(
                    _(
                        "{entry} cannot be rolled. {reason}",
                        entry=_entry(name, text),
                        reason=error.message,
                    )
                ) from None
            if is_several(request) or request.label or request.jobs[0].label:
                raise _run_together(name, text)
        return self

    def _filled_in(self, notation: str) -> str:
        """With the sheet's plain numbers in place of their names."""

        def number_for(word: re.Match[str]) -> str:
            name = word[0].replace("_", " ")
            value = self.named.get(name if word[0][0] == "[" else among(name, self.named) or name)
            if not isinstance(value, int) or not dice.is_macro_name(word[0]):
                return word[0]
            return f"({value})" if value < 0 else str(value)

        return _WORD.sub(number_for, notation)


def _run_together(name: str, text: str) -> RuleError:
    return RuleError(
        _(
            "{entry} holds more than one number or roll. "
            "Put a comma between entries, and any note in square brackets.",
            entry=_entry(name, text),
        )
    )


def _entry(name: str, text: str) -> Text:
    return quoted(f"{name} {text}", MAX_NAME + MAX_NOTATION + 1)


def _as_entry(name: str, value: str) -> str:
    """With a colon only where a space would not part the two."""
    spaced = f"{name} {value}"
    return (
        spaced if value.startswith(FIXED) or Entry.of(spaced).value == value else f"{name}: {value}"
    )
