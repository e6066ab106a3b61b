"""An ability as a line of text: `Cleave: CDE cost 4 +1`."""

import re

from rules.errors import RuleError
from rules.games.flagstone.ranks import RATING, read_rating
from rules.games.flagstone.stats import Ability, Attribute, Domain, Use
from rules.message import _
from rules.sheets import terms
from rules.text import clean_name, quoted

_NAME_THEN_RATING = re.compile(rf"(.+)[ (\[]({RATING}\b.*)", re.I)
_NUMBERS = {"cost": "cost", "breath cost": "cost", "bonus": "bonus", "+": "bonus"}
_WORDS: dict[str, tuple[str, object]] = {
    **{domain: ("domain", domain) for domain in Domain},
    **{use: ("use", use) for use in Use},
    "utilise": ("use", Use.UTILIZE),
    "heals": ("heals", True),
}
_GOVERNED = re.compile(rf"\b(?:governed )?by[ :]+({'|'.join(Attribute)})\b", re.I | re.A)


def read_ability(text: str) -> Ability:
    name, traits = _name_and_traits(text)
    numbers, words = terms(_GOVERNED.sub("", traits), _NUMBERS)
    governed = [("attribute", Attribute[word.upper()]) for word in _GOVERNED.findall(traits)]
    found: dict[str, object] = dict(numbers)
    for key, value in (*governed, *(_read_trait(word, name) for word in words)):
        if found.setdefault(key, value) != value:
            raise RuleError(
                _("{name} has more than one {key}. Keep one.", name=quoted(name), key=key)
            )
    return Ability.model_validate({"name": clean_name(name), **found})


def traits_of(ability: Ability) -> str:
    traits = [
        str(ability.rating or ""),
        "" if ability.cost is None else f"cost {ability.cost}",
        f"{ability.bonus:+}" if ability.bonus else "",
        "" if ability.domain is Domain.PHYSICAL else ability.domain,
        ability.use or "",
        "heals" if ability.heals else "",
        f"by {ability.attribute}" if ability.attribute else "",
    ]
    return " ".join(filter(None, traits))


def _name_and_traits(text: str) -> tuple[str, str]:
    # A name may hold a trait's word ("Power Strike") or look like a rating ("Sea"), so it runs to
    # the last colon or, without one, to the last rating.
    name, colon, traits = re.sub(r"(?i)\bcost ?: ?(?=[0-9])", "cost ", text).rpartition(":")
    if colon:
        return name.strip(), traits
    if parts := _NAME_THEN_RATING.fullmatch(text):
        return parts[1].rstrip(" -"), parts[2]
    raise RuleError(
        _(
            "{typed} needs a name and a rating, such as “ability Cleave CDE cost 4”. "
            "With no rating, put a colon after the name: “ability Climb: +2”.",
            typed=quoted(text),
        )
    )


def _read_trait(word: str, name: str) -> tuple[str, object]:
    if re.fullmatch(RATING, word):
        return "rating", read_rating(word)
    if word in _WORDS:
        return _WORDS[word]
    raise RuleError(
        _(
            "{typed} means nothing for the ability {name}. "
            "It takes a rating, “cost 4”, a bonus such as +1, “by Stamina”, and any of: {words}.",
            typed=quoted(word),
            name=quoted(name),
            words=", ".join([*Domain, *Use, "heals"]),
        )
    )
