"""An attack as a 5e book prints it, among a typed sheet's entries."""

import re

_ATTACK = re.compile(
    r"[.:]? (?P<reach>melee|ranged)(?: or ranged)?(?: spell| weapon)? attack(?: roll)?: "
    r"(?P<bonus>[-+−][0-9]{1,2})(?: to hit)?, [^:\n]{1,80}?\bhit: ",
    re.I,
)


def with_attacks_typed(text: str) -> str:
    """Its commas would part it into two entries: one that hits, and one that does damage."""
    return _ATTACK.sub(_typed, text)


def _typed(found: re.Match[str]) -> str:
    ranged = "(ranged) " if found["reach"].lower() == "ranged" else ""
    return f": {found['bonus']} {ranged}"
