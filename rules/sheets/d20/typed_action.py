"""A typed action: `+5 1d8+3 slashing`, `dex dc 15 8d6 fire half level 3 higher 1d6`."""

import re
from typing import Any

from rules.errors import RuleError
from rules.message import _
from rules.sheets.d20.actions import Action, Cost, Damage, Save
from rules.sheets.d20.creature import Counter, Rest
from rules.sheets.d20.words import (
    AMOUNT,
    CONDITION,
    DICE,
    PF2_SAVES,
    SAVE,
    SHORT,
    SIGNED,
    TYPE,
    Game,
    damage_type,
    entry_name,
    notation,
    number,
    term,
)
from rules.text import quoted

RIDERS = re.compile(r"sneak attack|smite|hunter'?s mark|^hex$", re.I)
USES = (
    r"(?P<left>[0-9]{1,5})(?: ?(?:/|of) ?(?P<most>[0-9]{1,5}))?(?: uses?)? ?(?:/|per |a )? ?"
    r"(?P<rest>short|long|sr|lr|day|daily|dawn|turn|round|never)?(?: or long)?(?: rest)?"
)
_RESTS: dict[str, Rest] = {
    "short": "short",
    "sr": "short",
    "turn": "turn",
    "round": "turn",
    "never": "never",
}
_TRAIT = (
    r"(?:deadly|fatal(?: aim)?|two-hand) [0-9]?d[0-9]{1,2}|agile|finesse|forceful|sweep|backswing"
    r"|nonlethal|magical|silver|adamantine|cold iron|melee|ranged|concentration|legendary|reaction"
    r"|bonus action|cantrip|(?:reach|range) [0-9/]+(?: ?ft| feet)?"
)
_TERMS = {
    "save": rf"(?P<a>basic )?(?:(?P<b>{SAVE})(?: save| saving throw)? dc ?(?P<c>[0-9]+)"
    rf"|(?:save )?dc ?(?P<d>[0-9]+) (?P<e>basic )?(?P<f>{SAVE})(?: save| saving throw)?)",
    "success": r"(?:for )?(half|basic|none|negates)(?: damage)?(?: on(?: a)? (?:success|save))?",
    "crit": r"crit(?:ical)?s?(?: on| range)? ([0-9]+)(?:-20|\+)?",
    "recharge": r"recharge ([1-6])(?:-6|\+)?",
    "level": r"(?:level|lvl|rank|slot) ([0-9]+)|([0-9]+)(?:st|nd|rd|th)[ -](?:level|rank)",
    "every": r"(?:per|every|each|/) ?([0-9])? ?(?:slot level|level|slot|rank)s?",
    "list": r"(or|extra|higher|upcast|heightened)(?: \+([0-9])(?= ))?",
    "role": "(rider|action)",
    "trait": f"({_TRAIT})",
    "condition": rf"({CONDITION}(?: [1-9](?![0-9d/])(?! (?:persistent|{TYPE})))?)",
    "uses": rf"(?=[0-9]+ ?(?:/|per )){USES}",
    "bonus": rf"(?:1?d20 ?)?({SIGNED})(?!d| (?:persistent|{TYPE}))(?: ?\[[-+/0-9 ]+\])?",
    "damage": rf"(?P<plus>\+ ?)?(?:[0-9]+ ?\((?P<dice>{DICE})\)|(?P<amount>{AMOUNT}))"
    rf"(?P<persistent> persistent| ongoing)?"
    rf"(?: ?\[?(?P<type>{TYPE}|[bps]|slash|pierce|bludgeon)\b\]?)?",
    "filler": r"to hit|plus|and|damage|dmg|attack|hit|[+,:;.()]",
}
_PATTERNS = {kind: re.compile(rf"(?:{text})(?:(?<!\w)|(?!\w)) ?") for kind, text in _TERMS.items()}
_COST = re.compile(r"\b(?:costs?|uses|spends) (?:([0-9]{1,3}) )?([^\W\d][^()]*)$", re.I)
_NOT_A_TRAIT = ("save", "success", "crit", "recharge", "level", "uses", "damage", "role")

STARTS = re.compile(
    rf"(?<!\w)(?:(?:basic )?{SAVE}(?: save| saving throw)? dc ?[0-9]|(?:save )?dc ?[0-9]+ \w"
    rf"|\+?{DICE}|recharge [0-9]|rider\b|costs? [0-9]|{SIGNED} to hit|\+?[0-9]+ {TYPE}\b)",
    re.I,
)
"""What shows an entry to be an action."""


def is_all_terms(text: str) -> bool:
    """Whether it can only be more of the action before it, which a comma cut off."""
    text = text.lower()
    return bool(_COST.match(text)) or not _scan(text)[1]


def counter_of(name: str, uses: re.Match[str], rest: Rest = "long") -> Counter:
    left, most = int(uses["left"]), int(uses["most"] or uses["left"])
    if left > most:
        raise RuleError(
            _("{name} {left}/{most} is over its maximum.", name=name, left=left, most=most)
        )
    rest = _RESTS.get(uses["rest"].lower(), "long") if uses["rest"] else rest
    return Counter(name=name, most=most, used=most - left, rest=rest)


def _scan(text: str) -> tuple[list[tuple[str, re.Match[str]]], str]:
    terms: list[tuple[str, re.Match[str]]] = []
    at = 0
    while at < len(text):
        tries = ((kind, pattern.match(text, at)) for kind, pattern in _PATTERNS.items())
        found = next(((kind, match) for kind, match in tries if match), None)
        if found is None:
            break
        terms.append(found)
        at = found[1].end()
    return terms, text[at:]


def _without_traits(text: str, traits: list[str]) -> str:
    """In brackets, any word is a trait."""

    def sort(brackets: re.Match[str]) -> str:
        if re.fullmatch(DICE, brackets[1]):
            return brackets[0]
        kept = []
        for piece in map(str.strip, brackets[1].split(",")):
            terms, rest = _scan(piece)
            if not rest and any(kind in _NOT_A_TRAIT for kind, _match in terms):
                kept.append(piece)
            elif trait := term(piece):
                traits.append(trait)
        return f" {' '.join(kept)} "

    return " ".join(re.sub(r"\(([^()]*)\)", sort, text).split())


def read_action(name: str, text: str, game: Game) -> tuple[Action, Counter | None]:
    """With the counter of its own uses, if it says `3/day` or the like."""
    fields: dict[str, Any] = {"name": name}
    if cost := _COST.search(text):
        fields["cost"] = Cost(counter=entry_name(cost[2]), amount=int(cost[1] or 1))
        text = text[: cost.start()]
    traits: list[str] = []
    terms, rest = _scan(_without_traits(text.lower(), traits))
    save: dict[str, Any] = {}
    last: list[Damage] = []
    owner, into, counter, success = fields, "damage", None, ""
    parts = sum(kind == "damage" for kind, _found in terms)
    for kind, found in terms:
        if kind == "bonus" and not {"bonus", "damage", "rider"} & fields.keys() and not save:
            fields["bonus"] = number(found[1])
        elif kind == "bonus" and fields.get("rider") and "-" not in found[1]:
            fields["damage"] = [*fields.get("damage", []), Damage(dice=str(number(found[1])))]
        elif kind == "damage":
            if found["plus"] and not {"bonus", "damage"} & fields.keys() and into == "damage":
                fields.setdefault("rider", not save)
            part = Damage(
                dice=notation(found["dice"] or found["amount"]),
                type=damage_type((found["type"] or "").replace("pierce", "p")),
                persistent=bool(found["persistent"]),
            )
            last = (owner if into == "damage" else fields).setdefault(into, [])
            last.append(part)
        elif kind == "save" and not save:
            save |= {
                "ability": SHORT[found["b"] or found["f"]],
                "dc": int(found["c"] or found["d"]),
            }
            owner, into = save, "damage"
            success = "basic" if found["a"] or found["e"] else success
        elif kind == "success":
            success = found[1].replace("negates", "none")
        elif kind in ("crit", "recharge", "level"):
            fields[kind] = int(found[1] or found[2])
        elif kind == "every" and (into == "higher" or (into == "damage" and last and parts > 1)):
            if into == "damage":
                fields["higher"], into = [last.pop()], "higher"
            fields["every"] = int(found[1] or 1)
        elif kind == "list":
            into = {"or": "instead", "extra": "extra"}.get(found[1], "higher")
            fields["every"] = int(found[2] or fields.get("every", 1))
        elif kind == "role":
            fields["rider"] = found[1] == "rider"
        elif kind == "trait":
            traits.append(term(found[1]))
        elif kind == "condition":
            owner.setdefault("conditions", []).append(found[1])
        elif kind == "uses" and "cost" not in fields:
            counter, fields["cost"] = counter_of(name, found), Cost(counter=name)
        elif kind != "filler":
            rest = found[0]
            break
    if rest or (success and not save):
        raise RuleError(
            _(
                "In {name}, I cannot place {words}. Type it like `sword +5 1d8+3 slashing` or "
                "`breath dex dc 13 4d6 fire half`, with other traits in brackets.",
                name=name,
                words=quoted(rest or success),
            )
        )
    if save:
        fields["save"] = _save(fields, save, success, game)
    fields.setdefault("rider", "bonus" not in fields and not save and bool(RIDERS.search(name)))
    return Action(**fields, traits=tuple(dict.fromkeys(traits))), counter


def _save(fields: dict[str, Any], save: dict[str, Any], success: str, game: Game) -> Save:
    require_save(save["ability"], game)
    if "bonus" not in fields and not fields.get("rider"):
        for key in ("damage", "conditions"):
            save[key] = fields.pop(key, []) + save.get(key, [])
    usual = "half" if game == "5e" else "basic"
    return Save.model_validate(
        save | {"success": success or (usual if save.get("damage") else "none")}
    )


def require_save(ability: str, game: Game) -> None:
    if (ability in PF2_SAVES) != (game == "pf2"):
        raise RuleError(_("This game has no {save} save.", save=ability))
