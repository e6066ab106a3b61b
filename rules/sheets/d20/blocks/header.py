"""The labelled numbers of a stat block, wherever the lines broke."""

import re

from rules.sheets.d20.defenses import kind_of, read_defenses
from rules.sheets.d20.draft import Draft
from rules.sheets.d20.words import SIGNED, number, term


def labelled(text: str, labels: re.Pattern[str]) -> list[tuple[str, str]]:
    """Each label in lower case, with all that follows it up to the next."""
    pieces = labels.split(text)
    pairs = zip(pieces[1::2], pieces[2::2], strict=True)
    return [(label.lower(), " ".join(value.split()).strip(" :;,¶")) for label, value in pairs]


def leading(value: str) -> int | None:
    found = re.match(r"[-+]? ?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?![0-9]|d[0-9]|\.[0-9])", value)
    return number(found[0]) if found else None


def bonuses(value: str) -> list[tuple[str, int]]:
    """`Stealth +6, Survival +2`, without what is in brackets."""
    found = re.findall(
        rf"([^\W\d][^-+,;0-9]{{0,40}}?) ?({SIGNED})", re.sub(r"\([^()]*\)", "", value)
    )
    return [(term(name), number(bonus)) for name, bonus in found]


def add_defenses(draft: Draft, label: str, value: str) -> None:
    found, unread = read_defenses(kind_of(label), value[:1000])
    for defense in found:
        draft.add_defense(defense)
    for item in unread:
        draft.skip(f"{label} {item}")
