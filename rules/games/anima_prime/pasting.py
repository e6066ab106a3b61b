"""Reading a typed sheet."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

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
from rules.table.ledger import name_and_number, out_of_range
from rules.text import entries, fold, pick_word, quoted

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
_TRIM = "-•*:=. "
_FLAGS = {"weak spot": "weak_spot", "soulbound weapon": "soulbound_weapon"}
_KEYWORD = re.compile(
    r"(?:(skill|trait|power|eidolon)(s?)|(passion|concept|mark|type|drop))(?:[ :=]+|$)(.*)", re.I
)
_CONDITIONS = "|".join(Condition)
_POWER_TERM = re.compile(
    rf" *(?:(cost|bonus|heal)s?[ :=]*\+?(\d{{1,9}})|\+ ?(\d{{1,9}}))(?: charge| dice| die)?"
    rf"| *(?:on )?({'|'.join(Deed)})s?| *({_CONDITIONS})",
    re.I | re.A,
)
_EIDOLON_TERM = re.compile(r" *(level|skill|defen[sc]e|wound limit)[ :=]*(\d{1,9})", re.I | re.A)


@dataclass
class Paste:
    """What a text says, before it meets a sheet."""

    fields: dict[str, Any] = field(default_factory=dict)
    parts: dict[str, list[Part]] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)


def read(text: str) -> Paste:
    paste = Paste()
    for keyword, rest in _statements(text):
        try:
            _take(paste, keyword, rest)
        except ValidationError as error:
            raise out_of_range(quoted(rest), error) from None
    return paste


def _statements(text: str) -> list[tuple[str, str]]:
    """Each entry with its keyword. A heading such as "Traits:" covers the entries after it."""
    found: list[tuple[str, str]] = []
    heading = ""
    for line in text.splitlines():
        last = ""
        for entry in filter(None, (part.strip(_TRIM) for part in entries(line))):
            keyed = _KEYWORD.fullmatch(entry)
            if last == "eidolon" and _all_terms(_EIDOLON_TERM, entry):
                raise RuleError(
                    f"Whose is {quoted(entry)}? For the eidolon, leave out the comma. "
                    "For the character, put it before the eidolon."
                )
            if keyed:
                last = (keyed[1] or keyed[3]).lower()
                heading = last if keyed[2] else ""
                if keyed[4] or not heading:
                    found.append((last, keyed[4].strip(_TRIM)))
                else:
                    last = ""
            elif _continues(last, entry):
                found[-1] = (last, f"{found[-1][1]}{'' if last == 'power' else ','} {entry}")
            else:
                last = heading = heading if _belongs(heading, entry) else ""
                found.append((last, entry))
    return found


def _continues(last: str, entry: str) -> bool:
    if last == "power":
        return _all_terms(_POWER_TERM, entry)
    return last in ("concept", "mark") and not _stands_alone(entry)


def _belongs(heading: str, entry: str) -> bool:
    if heading in ("power", "eidolon") and re.search(r"\b(cost|level)", entry, re.I):
        return True
    return heading != "skill" and not _stands_alone(entry)


def _stands_alone(entry: str) -> bool:
    return entry.rstrip(")]")[-1:].isdigit() or fold(entry) in (*_FLAGS, *AdversityType)


def _all_terms(term: re.Pattern[str], text: str) -> bool:
    return not term.sub("", text).strip()


def _take(paste: Paste, keyword: str, rest: str) -> None:
    if not keyword:
        _take_bare(paste, rest)
    elif not rest:
        raise RuleError(f"“{keyword}” needs something after it.")
    elif keyword == "drop":
        paste.dropped.append(rest)
    elif keyword == "passion":
        paste.fields["passion"] = _passion(rest)
    elif keyword == "type":
        paste.fields["type"] = pick_word(rest, AdversityType, "type")
    elif keyword in ("concept", "mark"):
        paste.fields[keyword] = rest
    else:
        paste.parts.setdefault(f"{keyword}s", []).append(_PARTS[keyword](rest))


def _take_bare(paste: Paste, entry: str) -> None:
    if flag := _FLAGS.get(fold(entry)):
        paste.fields[flag] = True
        return
    if fold(entry) in tuple(AdversityType):
        paste.fields["type"] = fold(entry)
        return
    name, number = _rated(entry)
    if known := _SPELLINGS.get(fold(name).replace("_", " ")):
        paste.fields[known.replace(" ", "_")] = number
    elif near := get_close_matches(fold(name), NUMBERS, n=1, cutoff=0.85):
        raise RuleError(f"Is “{name}” meant as {near[0]}? For a skill, type “skill {entry}”.")
    else:
        _take(paste, "skill", entry)


def _rated(entry: str) -> tuple[str, int]:
    # "Swordplay (4)" and "Swordplay - 4" are ratings too; "Swordplay -4" is a negative one.
    name, number = name_and_number(re.sub(r"(?:[(\[]|- )([0-9]+)[)\]]?$", r" \1", entry))
    if re.search(r"\d", name):
        raise RuleError(
            f"{quoted(entry)} should be a name and one whole number. Put commas between entries."
        )
    return name, number


def _skill(text: str) -> Part:
    name, rating = _rated(f"Fight {text}" if text.isdigit() else text)
    return Skill(name=name, rating=rating)


def _passion(text: str) -> str:
    """Two of the game's passions are not automated, so any other name is kept as typed."""
    known = {fold(passion): passion.value for passion in Passion}
    if fold(text) in known:
        return known[fold(text)]
    first = re.split(r"\W", fold(text))[0]
    if near := get_close_matches(first, known, n=1, cutoff=0.8):
        raise RuleError(
            f"Type just “passion {known[near[0]]}”. /anima passion names whom you love or fear."
        )
    return text


def _power(text: str) -> Part:
    name, terms = _split(text, r"costs?", _POWER_TERM, "power Fire Lance cost 2 bonus 3 strike")
    given: dict[str, Any] = {}
    for word, number, plus, deed, condition in terms:
        if deed or condition:
            given |= {"on": deed.lower()} if deed else {"condition": condition.capitalize()}
        else:
            given[word.lower().replace("heal", "heals") or "bonus"] = int(number or plus)
    power = Power(name=name, **given)
    if power.bonus and (power.condition or power.heals):
        raise RuleError(f"{name} can add bonus dice or be an action, not both. Save it as two.")
    if power.on and not power.bonus:
        raise RuleError(f"Say how many dice {name} adds, as in “cost 2 bonus 3 {power.on}”.")
    return power


def _eidolon(text: str) -> Part:
    name, terms = _split(text, "level", _EIDOLON_TERM, "eidolon Ember level 2 skill 4 defense 3")
    given: dict[str, Any] = {
        _SPELLINGS.get(word.lower(), word.lower()).replace(" ", "_"): int(number)
        for word, number in terms
    }
    return Eidolon(name=name, **given)


def _split(text: str, first: str, term: re.Pattern[str], example: str) -> tuple[str, list[Any]]:
    """A name, and the terms that follow it from the word `first` on."""
    start = re.search(rf"\b{first}[ :=]*[0-9]", text, re.I)
    at = start.start() if start else len(text)
    name, terms = text[:at].rstrip(_TRIM + "("), text[at:].rstrip(")")
    if not name or not _all_terms(term, terms) or (not start and re.search(r"\d", text)):
        raise RuleError(
            f"{quoted(text)} should read like “{example}”. For a skill, start with “skill”."
        )
    return name, term.findall(terms)


_PARTS = {
    "skill": _skill,
    "trait": lambda text: Trait(name=text),
    "power": _power,
    "eidolon": _eidolon,
}
