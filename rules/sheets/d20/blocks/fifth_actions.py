"""The numbers in the prose of a 5e trait or action."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from rules.message import _
from rules.sheets.d20.actions import Action, Cost, Damage, Save
from rules.sheets.d20.blocks.multiattack import routines
from rules.sheets.d20.draft import Draft
from rules.sheets.d20.words import (
    ABILITIES,
    AMOUNT,
    CONDITION,
    DICE,
    SHORT,
    SIGNED,
    TYPE,
    any_of,
    entry_name,
    notation,
    number,
)

_ABILITY = any_of([*ABILITIES, *ABILITIES.values()])
_ATTACK = re.compile(rf"Attack(?: Roll)?: ?({SIGNED})|^(?:Melee|Ranged)\D{{0,30}}({SIGNED})", re.I)
_SAVE = re.compile(
    rf"({_ABILITY}) Saving Throw: DC ?([0-9]+)"
    rf"|DC ?([0-9]+) ({_ABILITY}) sav(?:ing throw|e)(?![^.]*regurgitate)",
    re.I,
)
_DAMAGE = re.compile(
    rf"(?<![\w+])(?:[0-9]+ ?\( ?(?P<dice>{AMOUNT}) ?\)|\(?(?P<amount>{AMOUNT})\)?)"
    rf"(?: (?P<type>{TYPE})(?: damage)?\b"
    r"|(?<![0-9]{2}) damage|(?<=\)) Hit Points(?= at the))",
    re.I,
)
_LATER = re.compile(r"(?: plus [^.,]{1,30}? damage)? at the (?:start|end) of (?:each|its)", re.I)
_SUFFERS = re.compile(
    r"\b(?:(?:has|have|give it) the|be|is|becomes?|knocked|falls?) "
    rf"((?:{CONDITION}(?:,? and |, )?)+)",
    re.I,
)
_SECTIONS = {
    "bonus actions": "bonus action",
    "reactions": "reaction",
    "legendary actions": "legendary",
}


class Feature(NamedTuple):
    title: str
    text: str
    section: str

    @property
    def name(self) -> str:
        return entry_name(self.title.partition("(")[0])


def add_features(draft: Draft, features: list[Feature]) -> None:
    multiattacks = [f for f in features if f.name.lower() == "multiattack"]
    for feature in features:
        if feature.name and feature not in multiattacks:
            with draft.reading(feature.name):
                _add(draft, feature)
    for feature in multiattacks:
        with draft.reading(feature.name):
            found, whole = routines(feature.text, draft.creature.actions)
            draft.set(multiattack=(*draft.creature.multiattack, *found))
            if not whole:
                draft.skip(_("part of {name}", name=feature.name) if found else feature.name)


def _add(draft: Draft, feature: Feature) -> None:
    name, text = feature.name, feature.text
    _read_numbers(draft, feature)
    fields, whole = _rolls(text, is_trait=feature.section == "traits")
    if not whole:
        draft.skip(_("part of {name}", name=name))
    if recharge := re.search(r"Recharge ([1-6])", feature.title, re.I):
        fields["recharge"] = int(recharge[1])
    cost = _cost(draft, feature)
    if feature.section == "traits" and not fields:
        if not cost:
            draft.add_trait(name)
        return
    if not fields and (made := re.search(r"makes (?:one|an?) ([^.]{1,40}?) attack", text, re.I)):
        attack = draft.creature.action(made[1])
        fields = {key: value for key, value in attack or () if key not in ("name", "cost")}
    traits = [*fields.pop("traits", ()), *filter(None, [_SECTIONS.get(feature.section)])]
    draft.add_action(Action(name=name, cost=cost, traits=tuple(traits), **fields))


def _read_numbers(draft: Draft, feature: Feature) -> None:
    wanted = {
        "spell dc": r"spell save DC ([0-9]+)",
        "spell attack": rf"({SIGNED}) to hit with spell",
        "regeneration": r"regains ([0-9]+) hit points at the start",
    }
    for name, pattern in wanted.items():
        if (found := re.search(pattern, feature.text, re.I)) and name not in draft.creature.numbers:
            draft.note("numbers", name, number(found[1]))
    for level, slots in re.findall(r"([1-9])(?:st|nd|rd|th) level \(([0-9]) slots?", feature.text):
        draft.add_counter(f"slot {level}", int(slots), "long")


def _cost(draft: Draft, feature: Feature) -> Cost | None:
    name = feature.name
    name = name.lower() if name.lower() == "legendary resistance" else name
    if uses := re.search(r"([0-9]+) ?/ ?(Day|Long|Short)", feature.title, re.I):
        draft.add_counter(name, int(uses[1]), "short" if uses[2].lower() == "short" else "long")
    elif rest := re.search(r"Recharges? after a (Short|Long)", feature.title, re.I):
        draft.add_counter(name, 1, "short" if rest[1].lower() == "short" else "long")
    if draft.creature.counter(name):
        return Cost(counter=name)
    if feature.section == "legendary actions" and draft.creature.counter("legendary actions"):
        price = re.search(r"Costs ([0-9])", feature.title, re.I)
        return Cost(counter="legendary actions", amount=int(price[1]) if price else 1)
    return None


def _rolls(text: str, is_trait: bool) -> tuple[dict[str, Any], bool]:
    """An action's fields, and whether they account for all of its dice."""
    attack, save = _ATTACK.search(text), _SAVE.search(text)
    fields: dict[str, Any] = {}
    whole = len(_SAVE.findall(text)) < 2 or not re.search(r"Throw: DC.*Throw: DC", text)
    if attack:
        hit = text[attack.end() : save.start() if save and save.start() > attack.end() else None]
        hit = re.split(r"(?i)\bHit:", hit, maxsplit=1)[-1]
        parts, whole = _damage(hit)
        fields |= parts | {"bonus": number(attack[1] or attack[2]), "conditions": _conditions(hit)}
        fields["traits"] = ["ranged"] if text.lower().startswith("ranged") else []
    elif re.search(r"Attack(?: Roll)?:", text):
        whole = False
    if save:
        failure = re.split(r"(?i)Failure:", text[save.end() :], maxsplit=1)[-1]
        failure = re.split(r"(?i)(?:Failure or )?Success:", failure)[0]
        parts, all_read = _damage(failure)
        if not attack and not parts and save[3]:
            parts, all_read = _damage(text[: save.start()])
            if "extra" in parts:
                fields |= {"rider": True, "damage": parts.pop("extra")}
        half = re.search(
            r"Success: Half|half (?:as much|the|that|damage)", text[save.end() :], re.I
        )
        fields["save"] = Save(
            ability=SHORT[(save[1] or save[4]).lower()],
            dc=int(save[2] or save[3]),
            damage=tuple(parts.get("damage", ())),
            success="half" if half and parts else "none",
            conditions=_conditions(failure),
        )
        whole = whole and all_read and parts.keys() <= {"damage"}
    if not attack and not save:
        parts, all_read = _damage(text)
        hurts_others = re.search(r"(?i)(?:creature|target)\b[^.]*\btakes? [0-9]", text)
        if "extra" in parts:
            fields |= {"rider": True, "damage": parts["extra"]}
        elif "damage" in parts and (hurts_others or not is_trait):
            fields["damage"] = parts["damage"]
        whole = whole and all_read and (bool(fields) or not re.search(DICE, text))
    return fields, whole


def _damage(text: str) -> tuple[dict[str, list[Damage]], bool]:
    """Sorts each amount by the words around it: `plus` adds, `or` replaces, `if` is optional."""
    lists: dict[str, list[Damage]] = defaultdict(list)
    end, last, placed = 0, "", 0
    for found in _DAMAGE.finditer(text):
        gap, after = text[end : found.start()].lower(), text[found.end() :]
        sentence = text[: found.start()].rpartition(". ")[2].lower()
        end, dice = found.end(), notation(found["dice"] or found["amount"])
        later = bool(_LATER.match(after) or re.match(r" ?at the (start|end) of each", sentence))
        type = "chosen" if after.startswith(" of the type chosen") else found["type"] or ""
        part = Damage(dice=dice, type=type.lower(), persistent=later)
        if not part.type and dice.isdecimal():
            continue
        if later:
            last = "damage"
        elif re.search(r"\b(extra|additional) $", gap):
            last = "extra"
        elif last and re.search(r"\bor $", gap) and ". " not in gap and "instead" not in lists:
            last = "instead"
            # `A plus B, or C` changes the weapon's own die, and B stays.
            if not after.startswith(" plus"):
                lists[last] += [part, *lists["damage"][1:]]
                placed += "d" in dice
                continue
        elif last and re.search(r"\b(plus|and) $", gap) and ". " not in gap:
            if re.match(r" (if|when)\b", after) and last != "instead":
                last = "extra"
            elif last == "instead" and all(part.type != p.type for p in lists["damage"][1:]):
                lists["damage"].append(part)
            elif last == "instead" and part in lists[last]:
                placed += "d" in dice
                continue
        elif not last and "minutes" not in after[:40]:
            last = "damage"
        else:
            continue
        lists[last].append(part)
        placed += "d" in dice
    return dict(lists), placed >= len(re.findall(rf"\b{DICE}", text, re.I))


def _conditions(text: str) -> tuple[str, ...]:
    clauses = (found[1] for found in _SUFFERS.finditer(re.sub(r"(?i)\bif [^,.]*", "", text)))
    return tuple(dict.fromkeys(re.findall(CONDITION, " ".join(clauses).lower())))
