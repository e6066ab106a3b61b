"""Lists of resistances, weaknesses and immunities, as books print them and people type them."""

import re

from rules.sheets.d20.creature import Defense, DefenseKind
from rules.sheets.d20.words import CONDITION, TYPE, term

LABEL = r"(?:damage |condition )?(?:resist(?:ances?|ant|s)?|vulnerab(?:le|ility|ilities)|vuln"
LABEL += r"|weak(?:ness(?:es)?)?|immun(?:e|ity|ities))"

_MUNDANE = re.compile(r"\(?(?:damage )?(?:from |that is )?non-? ?magic(?:al)?\b(.*)")
_ITEM = re.compile(
    r"(?P<to>[^\W\d][^()0-9]{0,40}?)(?: damage)?(?: (?P<amount>[0-9]{1,3}))?"
    r"(?: ?\((?P<aside>[^()]*)\))?"
)
_KNOWN = rf"(?:{TYPE}|{CONDITION})"
_OUTSIDE_BRACKETS = r"(?![^()]*\))"


def kind_of(label: str) -> DefenseKind:
    label = label.lower()
    return "resist" if "resist" in label else "immune" if "immun" in label else "weak"


def read_defenses(kind: DefenseKind, text: str) -> tuple[list[Defense], list[str]]:
    """The defences, and the items that were not read in full."""
    found: list[Defense] = []
    unread: list[str] = []
    for group in re.split(f";{_OUTSIDE_BRACKETS}", text.lower()):
        unless: list[str] = []
        if (mundane := _MUNDANE.search(group)) and "(" not in group[: mundane.start()]:
            materials = re.findall("silver|adamantine|cold iron", mundane[1])
            group, unless = group[: mundane.start()], ["magical", *materials]
        for item in re.split(f"(?:,|/|\\band\\b){_OUTSIDE_BRACKETS}", group):
            item = item.strip(" .-:")
            bare = re.fullmatch(rf"{_KNOWN}(?: {_KNOWN})+", item)
            for each in item.split() if bare else [item] if item not in ("", "none") else []:
                defense, whole = _defense(kind, each, unless)
                found += [defense] if defense else []
                unread += [] if whole else [each]
    return found, unread


def _defense(kind: DefenseKind, item: str, unless: list[str]) -> tuple[Defense | None, bool]:
    if "type chosen" in item:
        return Defense(kind=kind, to="chosen"), False
    parts = _ITEM.fullmatch(re.sub(r"^([0-9]+) (?:to )?(\w+)$", r"\2 \1", item))
    if not parts or len(parts["to"].split()) > 3 or re.search(" (from|while) ", parts["to"]):
        return None, False
    to, amount, aside = term(parts["to"]), int(parts["amount"] or 0), parts["aside"] or ""
    during, whole = "", True
    if aside.startswith("except ") and " from " not in aside:
        listed, _, rest = aside.removeprefix("except ").partition(";")
        unless = [*unless, *filter(None, map(term, re.split(r",|\bor\b|\band\b", listed)))]
        whole = not rest
    elif re.fullmatch(r"(during|while) \S+( \S+){0,2}", aside):
        during = term(aside.partition(" ")[2])
    elif aside:
        # Without its proviso a defence against damage would give wrong totals.
        if not re.fullmatch(CONDITION, to):
            return None, False
        whole = False
    if not to:
        return None, False
    return Defense(kind=kind, to=to, amount=amount, unless=tuple(unless[:16]), during=during), whole
