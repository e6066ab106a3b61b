"""The sheet: a character's stats, pasted in and written out as text."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, Self

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.flagstone import corrections
from rules.games.flagstone.abilities import read_ability, traits_of
from rules.games.flagstone.corrections import FIELDS, STEPS
from rules.games.flagstone.ranks import RANK, RATING, is_rating, read_rating
from rules.games.flagstone.stats import MAX_ABILITIES, MAX_POOL, POOLS, Domain, Stats
from rules.message import _
from rules.sheets import Entry, Gauge
from rules.sheets.local_names import among, english
from rules.state.character import Character
from rules.text import fold, pick, quoted

_ABILITY = ("ability", "abilities", "forget")
_TRAILING = re.compile(r"(?:(?:breath )?cost[ :=]*|(?:bonus )?[+-] ?)[0-9].*", re.I)
_ALIASES = {
    "hp": "health",
    "armor": "physical mitigation",
    "armour": "physical mitigation",
    "movement": "msr",
    **{step: f"physical {step}" for step in STEPS},
}

_FILLERS = ("pool", "rank", "rating", "defence", "defences", "defense", "defenses", "-")
_FIELD_WORDS = {
    *" ".join((*FIELDS, *_ALIASES)).split(),
    *_FILLERS,
    *("yes", "no", "on", "off", "true", "false", "none", "me", "all"),
}


class FlagstoneSheet(Stats):
    kind: Literal["flagstone.sheet"] = "flagstone.sheet"
    keywords = (*_ABILITY, *FIELDS, *_ALIASES)

    def numbers(self) -> dict[str, int | str]:
        return {field: read(self) for field, read in FIELDS.items()}

    def number(self, field: str) -> int | str:
        return FIELDS[field](self)

    def field_named(self, typed: str) -> str:
        return _field_named(typed)

    def with_number(self, field: str, typed: str) -> Self:
        return corrections.with_value(self, field, typed)

    def as_text(self) -> str:
        pools = {name: self.pool(name) for name in POOLS}
        lines = [f"{name} {p.now}/{p.most} {p.rating}" for name, p in pools.items()]
        lines += [f"MSR {self.msr}", *(f"MSR {way} {msr}" for way, msr in self.ways.items())]
        lines.append(f"loadout {self.loadout.name} {self.loadout_rating}")
        for domain in Domain:
            defence = self.defence(domain)
            lines.append(", ".join(f"{domain} {step} {getattr(defence, step)}" for step in STEPS))
        rest = ("size", "initiative", "repeat penalty", "compensating sense", "consult")
        lines += [*(f"{field} {self.number(field)}" for field in rest), "abilities:"]
        lines += [f"ability {one.name}: {traits_of(one)}".strip() for one in self.abilities]
        return "\n".join(lines)

    def understood(self, entries: list[Entry]) -> list[Entry]:
        """Under the heading “abilities”, an ability needs no word in front of it."""
        found: list[Entry] = []
        listing = False
        for entry in entries:
            if found and found[-1].keyword in _ABILITY and _TRAILING.fullmatch(entry.text):
                found[-1] = replace(found[-1], words=f"{found[-1].words} {entry.text}")
            elif about := entry.after(_ABILITY):
                listing |= about.keyword == "abilities"
                found.append(about)
            elif listing and not _is_a_field(entry.text):
                found.append(entry.saying("ability", entry.text))
            else:
                flat = Entry.of(re.sub(r" ?[:=] ?(?=[^\W\d])", " ", entry.text))
                found += (field for part in flat.parts() for field in _fields(part))
        return found

    def spelt(self, name: str) -> str:
        return _ALIASES.get(fold(name), fold(name))

    def with_entry(self, entry: Entry) -> Self:
        name, *more = fold(entry.name).split()
        if entry.keyword in _ABILITY:
            return self._with_abilities(entry.keyword, entry.words)
        if entry.keyword and name == "msr" and more:
            return self.with_way(
                more[0], None if entry.words == "none" else read_rating(entry.words)
            )
        if len(entry.numbers) == len(STEPS) and entry.is_numeric and name in tuple(Domain):
            return self.with_defence(
                Domain[name.upper()], **dict(zip(STEPS, entry.numbers, strict=True))
            )
        try:
            field = self.field_named(entry.name)
        except RuleError:
            raise _unknown(entry.text, fold(entry.name), list(FIELDS)) from None
        return self.with_number(field, f"={entry.words if entry.keyword else entry.whole()}")

    def gauges(self) -> dict[str, Gauge]:
        least = {"health": -MAX_POOL}
        return {n: Gauge(self.pool(n).now, self.pool(n).most, least.get(n, 0)) for n in POOLS}

    def with_gauge(self, pool: str, gauge: Gauge) -> Self:
        resized = self.pool(pool).evolve(most=gauge.most)
        return self.evolve(**{pool: resized}).with_pool(pool, gauge.now)

    def _with_abilities(self, verb: str, text: str) -> Self:
        if verb == "forget":
            gone = pick(text, ((one.name, one) for one in self.abilities), _("ability"))
            return self.evolve(abilities=[one for one in self.abilities if one is not gone])
        # The heading starts the list afresh, so that a line deleted from the form is forgotten.
        saved = {fold(one.name): one for one in self.abilities} if verb == "ability" else {}
        if text or verb == "ability":
            ability = read_ability(text)
            saved[fold(ability.name)] = ability
        if len(saved) > MAX_ABILITIES:
            raise RuleError(
                _(
                    "A sheet holds {most} abilities. Drop one: “forget Cleave”.",
                    most=MAX_ABILITIES,
                )
            )
        return self.evolve(abilities=list(saved.values()))


@lru_cache(maxsize=1024)
def _field_named(typed: str) -> str:
    """Every sheet has the same numbers."""
    alias = _ALIASES.get(english(typed) or fold(typed))
    return alias or Stats.field_named(FlagstoneSheet(), typed)


def _fields(entry: Entry) -> list[Entry]:
    """One entry for each value that it sets: `health 20 CDE` sets a pool and its rating."""
    if entry.numbers and (ours := among(entry.name, ("hp", "max hp", "current hp", "initiative"))):
        entry = replace(entry, name=ours)
    said = f"{entry.name} {entry.aside} {entry.words}" if entry.numbers else entry.text
    name, *words = re.findall(r"[^ :=()\[\]]+", fold(said)) or [entry.text]
    words = [word for word in words if word not in _FILLERS]
    name = "health" if name == "hp" else name
    rated = len(words) == 1 and is_rating(words[0])
    if name in POOLS and not entry.dice and (rated or (entry.numbers and not words)):
        amount = [replace(entry, name=name, aside="", words="")] if entry.numbers else []
        return amount + [entry.saying(f"{name} rating", rating) for rating in words]
    if entry.numbers:
        strange = len(entry.numbers) == len(STEPS) and words
        return [replace(entry, name=entry.text) if strange else entry]
    if not words:
        raise RuleError(
            _(
                "{typed} needs a name, then a value, such as “health 20 CDE”.",
                typed=quoted(entry.text),
            )
        )
    if name == "loadout":
        return [entry.saying("loadout rating" if len(word) > 1 else name, word) for word in words]
    if name == "msr" and not re.fullmatch("([a-z]{2,20})?", " ".join(words[:-1])):
        raise RuleError(
            _("{typed} should read like “MSR DCE” or “MSR swim CDE”.", typed=quoted(entry.text))
        )
    return [entry.saying(" ".join([name, *words[:-1]]), words[-1])]


def _is_a_field(entry: str) -> bool:
    """A word and then a number is a field even if misspelt, and so is all that starts with MSR."""
    text = fold(entry)
    known = (
        word in _FIELD_WORDS or re.fullmatch(f"{RANK}|{RATING}", word)
        for word in re.findall(r"[^\W\d]+", text)
    )
    return bool(re.match(r"(?:msr|moving)\b|[a-z]+[ :=]+[0-9]", text)) or all(known)


def _unknown(entry: str, name: str, fields: list[str]) -> RuleError:
    words = dict.fromkeys(word for field in fields for word in field.split())
    first = name.split()[0]
    hint = _("Entries look like “health 20 CDE”, “loadout D CDE” or “physical avoidance 2”.")
    if near := get_close_matches(first, words, n=1, cutoff=0.75):
        hint = hint if near[0] == first else _("Did you mean {name}?", name=near[0])
    return RuleError(
        _(
            "{typed} is not part of a sheet. {hint} Put commas between entries, and abilities "
            "last: “abilities: Cleave CDE cost 4, Jab DDE”.",
            typed=quoted(entry),
            hint=hint,
        )
    )


def sheet_of(who: Character) -> FlagstoneSheet:
    return who.sheet_as(FlagstoneSheet)


def sheet_now(play: Play, who: Character) -> FlagstoneSheet:
    return sheet_of(play.fresh(who))
