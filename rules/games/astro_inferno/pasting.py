"""Reading a pasted sheet, such as `PHY 12, stealth 14, Spear att 2 dam 4`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import ValidationError

from rules.errors import RuleError
from rules.games.astro_inferno import skills
from rules.games.astro_inferno.weapons import QUICK, Weapon
from rules.table.ledger import out_of_range
from rules.text import clean_name, entries, fold, pick_word, quoted

DETAILS = ("form", "destiny", "master", "inner demon", "features")
LONGEST_ENTRY = 400

_TIERS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_STAT_NAMES = {"attack": "att", "damage": "dam", "dmg": "dam", "targets": "tgt"}
_DIGITS = r"[+-]? ?[0-9]{1,9}"
_STAT = re.compile(
    rf"\b(att|dam|tgt|{'|'.join(_STAT_NAMES)})(?:[ :=]*({_DIGITS})|[ :=]+({'|'.join(_TIERS)}))\b",
    re.IGNORECASE | re.ASCII,
)
_QUICK = re.compile(r"\bquick(?:[ :=]*([0-9]{1,9}))?\b", re.IGNORECASE)
_NUMBER = re.compile(rf" ?([^\W\d](?:[^\W\d]| )*?)[ :=]*({_DIGITS})(?: ?/ ?([0-9]{{1,9}}))?(?= |$)")
_DETAIL = re.compile(rf"({'|'.join(DETAILS)}) ?[:=] ?(.+)", re.IGNORECASE | re.ASCII)
_DROP = re.compile(r"(?:drop|remove) (.+)", re.IGNORECASE)
_DECORATION = re.compile(r"^(?:[-•] )|[*`]|\.$")
_PUNCTUATION = " :=-()[]/|"


@dataclass
class Pasted:
    numbers: dict[str, int] = field(default_factory=dict)
    weapons: list[Weapon] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)


def read_sheet(text: str, field_named: Callable[[str], str]) -> Pasted:
    paste = Pasted()
    for raw in entries(text):
        entry = _DECORATION.sub("", raw).strip()
        if len(entry) > LONGEST_ENTRY:
            raise RuleError(f"{quoted(entry)} is too long. Put commas between its parts.")
        if detail := _DETAIL.fullmatch(entry):
            paste.details[detail[1].lower()] = clean_name(detail[2])
        elif first_stat := _STAT.search(entry):
            paste.weapons.append(_weapon(entry, first_stat.start()))
        elif drop := _DROP.fullmatch(entry):
            paste.dropped.append(drop[1])
        else:
            for name, value in _numbers(entry, field_named):
                if paste.numbers.setdefault(name, value) != value:
                    raise RuleError(f"{name} is there twice, as {paste.numbers[name]} and {value}.")
    return paste


def _numbers(entry: str, field_named: Callable[[str], str]) -> list[tuple[str, int]]:
    """`PHY 12`, `HP 8/11`, or several of them in a row."""
    found, at = [], 0
    while at < len(entry):
        number = _NUMBER.match(entry, at)
        if number is None:
            raise RuleError(
                f"{quoted(entry)} needs a name, then a whole number, as in “PHY 12” or "
                "“Spear att 2 dam 4”."
            )
        name = field_named(number[1])
        found.append((name, int(number[2].replace(" ", ""))))
        if number[3]:
            found.append((field_named(f"max {name}"), int(number[3])))
        at = number.end()
    return found


def _weapon(entry: str, stats_at: int) -> Weapon:
    name, stats = entry[:stats_at].rstrip(" :=-([/|"), entry[stats_at:]
    if not name:
        raise RuleError(f"{quoted(entry)} names no weapon. Write “Spear att 2 dam 4”, no commas.")
    number = _NUMBER.match(name)
    if number and fold(number[1]) in map(fold, (*skills.QUALITIES, *skills.SKILLS)):
        raise RuleError(f"{quoted(entry)} needs a comma before the weapon's name.")
    values: dict[str, int] = {}
    for stat, digits, tier in _STAT.findall(stats):
        key = _STAT_NAMES.get(stat.lower(), stat.lower())
        if key in values:
            raise RuleError(f"{quoted(entry)} has {key} twice. Put a comma between weapons.")
        values[key] = _TIERS.index(tier.lower()) + 1 if tier else int(digits.replace(" ", ""))
    if quick := _QUICK.search(stats):
        values["quick"] = int(quick[1] or QUICK)
    rest = _QUICK.sub("", _STAT.sub("", stats)).strip(_PUNCTUATION)
    skill = pick_word(rest, skills.WARFARE, "Warfare skill") if rest else ""
    try:
        return Weapon.model_validate({"name": clean_name(name), "skill": skill, **values})
    except ValidationError as error:
        raise out_of_range(quoted(entry), error) from None
