"""A creature while it is being read, and what the reader has to say about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.message import Text, _, first_few
from rules.sheets.d20.actions import Action
from rules.sheets.d20.creature import MAX_ENTRIES, Counter, Creature, Defense, Rest, named, put
from rules.sheets.d20.words import ABILITIES, LONGEST_NAME, PF2_SAVES, Game, entry_name
from rules.text import NAME_LIMIT, one_line, shorten

MAX_NOTES = 50


class Found(NamedTuple):
    name: str
    """Blank if there was none."""
    creature: Creature
    missing: tuple[Text, ...]
    """The numbers that a fight needs, and that could not be worked out."""
    skipped: tuple[Text, ...]
    """What was there, and was left out in whole or in part."""


class Draft:
    """A value that is out of range, or past the sheet's limit, is listed and left out."""

    def __init__(self, game: Game) -> None:
        self.creature = Creature(game=game)
        self.missing: list[Text] = []
        self.skipped: list[Text] = []

    def skip(self, what: Text) -> None:
        self.skipped.append(shorten(one_line(what), 60) if isinstance(what, str) else what)

    @contextmanager
    def reading(self, what: str) -> Iterator[None]:
        try:
            yield
        except ValidationError:
            self.skip(_("{name}: out of range", name=shorten(what, LONGEST_NAME)))

    def set(self, **fields: Any) -> None:
        for field, value in fields.items():
            if value is not None:
                self._change(field.replace("_", " "), field, value)

    def note(self, table: str, name: str, value: int | None) -> None:
        if name and value is not None:
            self._change(name, table, getattr(self.creature, table) | {name: value})

    def hit_points(self, most: int | None, now: int | None = None) -> None:
        self.set(max_hp=most)
        if most is not None and now is not None and self.creature.max_hp:
            self.set(damage=min(most, max(0, most - now)))

    def add_action(self, action: Action) -> None:
        """A namesake with other numbers is numbered, and a copy is dropped."""
        name, count = action.name, 1
        while (twin := named(self.creature.actions, action.name)) and twin != action:
            count += 1
            action = action.evolve(name=f"{name[: LONGEST_NAME - 4].strip()} {count}")
        self._change(name, "actions", put(self.creature.actions, action))

    def add_counter(self, name: str, most: int | None, rest: Rest, used: int = 0) -> None:
        if most and (name := entry_name(name)):
            with self.reading(name):
                counter = Counter(name=name, most=most, used=max(0, min(used, most)), rest=rest)
                self._change(name, "counters", put(self.creature.counters, counter))

    def add_defense(self, new: Defense) -> None:
        """Of two against one thing, that with no proviso wins."""
        known = {(d.kind, d.to): d for d in self.creature.defenses}
        if (new.kind, new.to) not in known or not (new.unless or new.during):
            self._change(new.to, "defenses", tuple((known | {(new.kind, new.to): new}).values()))

    def add_trait(self, name: str) -> None:
        if (name := entry_name(name)) and name not in self.creature.traits:
            self._change(name, "traits", (*self.creature.traits, name))

    def _change(self, what: str, field: str, value: object) -> None:
        with self.reading(what):
            changed = self.creature.evolve(**{field: value})
            if changed.size > MAX_ENTRIES:
                self.skip(_("{name}: the sheet is full", name=what))
            else:
                self.creature = changed

    def found(self, name: str) -> Found:
        it, name = self.creature, shorten(one_line(name), NAME_LIMIT)
        needed: list[tuple[Text, object]] = [
            (_("name"), name or None),
            (_("AC"), it.ac),
            (_("hit points"), it.max_hp or it.hp_dice or None),
            (_("initiative"), it.initiative),
            *((ability, it.modifier(ability)) for ability in ABILITIES),
            *((save, it.save(save)) for save in PF2_SAVES if it.game == "pf2"),
        ]
        missing = [what for what, value in needed if value is None] + self.missing
        return Found(name, it, _few(missing), _few(self.skipped))


def _few(notes: list[Text]) -> tuple[Text, ...]:
    return tuple(first_few(notes, MAX_NOTES))
