"""What the entries of a typed sheet mean."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from rules.errors import RuleError
from rules.games.anima_prime.parts import (
    AdversityType,
    Condition,
    Deed,
    Eidolon,
    Part,
    Passion,
    Power,
    Skill,
    Trait,
)
from rules.message import _
from rules.sheets import Entry, name_and_terms, terms
from rules.state.game_state import in_range
from rules.text import fold, pick_word, quoted

NUMBERS = (
    *("action", "strike", "charge", "defense", "wounds", "wound limit", "tokens"),
    *("action cap", "charge cap"),
)
_SPELLINGS = {name: name for name in NUMBERS} | {
    **{f"{pool} {word}": pool for pool in NUMBERS[:3] for word in ("pool", "dice")},
    **dict.fromkeys(("defence", "def"), "defense"),
    **dict.fromkeys(("token", "awesome tokens", "awesome token", "at"), "tokens"),
    "wound": "wounds",
}
_LIMITS = {"action": "action_cap", "charge": "charge_cap", "wounds": "wound_limit"}
_FLAGS = {"weak spot": "weak_spot", "soulbound weapon": "soulbound_weapon"}
_HEADINGS = ("skills", "traits", "powers", "eidolons")
_PHRASES = (*_HEADINGS, *(h[:-1] for h in _HEADINGS), "passion", "concept", "mark", "type", "drop")
KEYWORDS = (*_PHRASES, *_FLAGS, *AdversityType)

_POWER_NUMBERS = {"cost": "cost", "costs": "cost", "heal": "heals", "heals": "heals"}
_POWER_NUMBERS |= {"bonus": "bonus", "+": "bonus"}
_POWER_WORDS: dict[str, dict[str, str]] = {
    **{word: {} for word in ("charge", "dice", "die", "on")},
    **{deed + plural: {"on": deed.value} for deed in Deed for plural in ("", "s")},
    **{condition.lower(): {"condition": condition.value} for condition in Condition},
}
_EIDOLON_NUMBERS = {"level": "level", "skill": "skill", "wound limit": "wound_limit"}
_EIDOLON_NUMBERS |= {"defense": "defense", "defence": "defense"}


@dataclass
class Paste:
    """What a text says, before it meets a sheet."""

    fields: dict[str, Any] = field(default_factory=dict)
    parts: dict[str, list[Part]] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)


def statements(entries: list[Entry]) -> Iterator[Entry]:
    for entry in _under_headings(entries):
        if entry.keyword == "skill" and entry.words:
            rated = Entry.of(f"Fight {entry.words}" if entry.words.isdigit() else entry.words)
            yield from (replace(part, keyword="skill") for part in rated.parts())
        else:
            yield from [entry] if entry.keyword else entry.parts()


def spelt(name: str) -> str:
    return _SPELLINGS.get(fold(name).replace("_", " "), fold(name))


def meaning(entries: list[Entry]) -> Paste:
    paste = Paste()
    for entry in entries:
        with in_range(quoted(entry.text)):
            _take(paste, entry)
    return paste


def _under_headings(entries: list[Entry]) -> list[Entry]:
    """Each entry with its keyword. A heading such as "Traits:" covers the entries after it."""
    found: list[Entry] = []
    heading = ""
    for entry in entries:
        last = found[-1].keyword if found and found[-1].line == entry.line else ""
        if last == "eidolon" and not terms(entry.text, _EIDOLON_NUMBERS)[1]:
            raise RuleError(
                _(
                    "Whose is {typed}? For the eidolon, leave out the comma. "
                    "For the character, put it before the eidolon.",
                    typed=quoted(entry.text),
                )
            )
        if keyed := entry.after(_PHRASES):
            heading = keyed.keyword[:-1] if keyed.keyword in _HEADINGS else ""
            if keyed.words or not heading:
                found.append(keyed.saying(heading or keyed.keyword, keyed.words))
        elif _continues(last, entry):
            found[-1] = replace(found[-1], words=f"{found[-1].words}, {entry.text}")
        else:
            heading = heading if _belongs(heading, entry) else ""
            found.append(entry.saying(heading, entry.text) if heading else entry)
    return found


def _continues(last: str, entry: Entry) -> bool:
    if last == "power":
        return all(word in _POWER_WORDS for word in terms(entry.text, _POWER_NUMBERS)[1])
    return last in ("concept", "mark") and not _stands_alone(entry)


def _belongs(heading: str, entry: Entry) -> bool:
    if heading in ("power", "eidolon") and re.search(r"\b(cost|level)", entry.text, re.I):
        return True
    return heading != "skill" and not _stands_alone(entry)


def _stands_alone(entry: Entry) -> bool:
    return entry.text.rstrip(")]")[-1:].isdigit() or fold(entry.text) in (*_FLAGS, *AdversityType)


def _take(paste: Paste, entry: Entry) -> None:
    keyword, words = entry.keyword, entry.words
    if not keyword:
        _take_bare(paste, entry)
    elif keyword == "skill":
        rating = entry.whole()
        paste.parts.setdefault("skills", []).append(Skill(name=entry.name, rating=rating))
    elif not words:
        raise RuleError(_("“{keyword}” needs something after it.", keyword=keyword))
    elif keyword == "drop":
        paste.dropped.append(words)
    elif keyword == "passion":
        paste.fields["passion"] = _passion(words)
    elif keyword == "type":
        paste.fields["type"] = pick_word(words, map(str, AdversityType), _("type"))
    elif keyword in ("concept", "mark"):
        paste.fields[keyword] = words
    else:
        paste.parts.setdefault(f"{keyword}s", []).append(_PARTS[keyword](words))


def _take_bare(paste: Paste, entry: Entry) -> None:
    text, name = fold(entry.text), spelt(entry.name)
    if text in _FLAGS:
        paste.fields[_FLAGS[text]] = True
    elif text in tuple(AdversityType):
        paste.fields["type"] = text
    elif name in _LIMITS and entry.is_numeric and len(entry.numbers) == 2:
        paste.fields |= zip((name, _LIMITS[name]), entry.numbers, strict=True)
    elif name in NUMBERS:
        paste.fields[name.replace(" ", "_")] = entry.whole()
    elif near := get_close_matches(name, NUMBERS, n=1, cutoff=0.85):
        raise RuleError(
            _(
                "Is “{typed}” meant as {name}? For a skill, type “skill {text}”.",
                typed=entry.name,
                name=near[0],
                text=entry.text,
            )
        )
    else:
        _take(paste, replace(entry, keyword="skill"))


def _passion(text: str) -> str:
    """Two of the game's passions are not automated, so any other name is kept as typed."""
    known = {fold(passion): passion.value for passion in Passion}
    if fold(text) in known:
        return known[fold(text)]
    first = re.split(r"\W", fold(text))[0]
    if near := get_close_matches(first, known, n=1, cutoff=0.8):
        raise RuleError(
            _(
                "Type just “passion {name}”. /anima passion names whom you love or fear.",
                name=known[near[0]],
            )
        )
    return text


def _power(text: str) -> Part:
    example = "power Fire Lance cost 2 bonus 3 strike"
    power = Power(**_fields(text, ("cost", "costs"), _POWER_NUMBERS, _POWER_WORDS, example))
    name = power.name
    if power.bonus and (power.condition or power.heals):
        raise RuleError(
            _("{name} can add bonus dice or be an action, not both. Save it as two.", name=name)
        )
    if power.on and not power.bonus:
        raise RuleError(
            _(
                "Say how many dice {name} adds, as in “cost 2 bonus 3 {deed}”.",
                name=name,
                deed=power.on.value,
            )
        )
    return power


def _eidolon(text: str) -> Part:
    example = "eidolon Ember level 2 skill 4 defense 3"
    return Eidolon(**_fields(text, ("level",), _EIDOLON_NUMBERS, {}, example))


def _fields(
    text: str,
    first: tuple[str, ...],
    numbers: dict[str, str],
    words: dict[str, dict[str, str]],
    example: str,
) -> dict[str, Any]:
    """A name, and the terms that follow it from one of the words in `first` on."""
    name, rest = name_and_terms(text, first)
    given, said = terms(rest, numbers)
    if not name or not words.keys() >= set(said) or (not rest and re.search(r"\d", text)):
        raise RuleError(
            _(
                "{typed} should read like “{example}”. For a skill, start with “skill”.",
                typed=quoted(text),
                example=example,
            )
        )
    fields: dict[str, Any] = {"name": name, **given}
    for key, value in (pair for word in said for pair in words[word].items()):
        if fields.setdefault(key, value) != value:
            raise RuleError(
                _(
                    "{name} has both {one} and {other}. Save it as two.",
                    name=name,
                    one=fields[key],
                    other=value,
                )
            )
    return fields


_PARTS: dict[str, Callable[[str], Part]] = {
    "trait": lambda text: Trait(name=text),
    "power": _power,
    "eidolon": _eidolon,
}
