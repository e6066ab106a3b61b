"""A Pathfinder 2e stat block."""

import re

from rules.message import _
from rules.sheets.d20.actions import Action, Cost, Damage, Save
from rules.sheets.d20.blocks.header import add_defenses, bonuses, labelled, leading
from rules.sheets.d20.draft import Draft
from rules.sheets.d20.words import (
    ABILITIES,
    AMOUNT,
    CONDITION,
    DICE,
    PF2_SAVES,
    SHORT,
    SIGNED,
    TYPE,
    any_of,
    entry_name,
    notation,
    number,
    term,
)

_SAVES = any_of([*PF2_SAVES, *PF2_SAVES.values()])
_LABEL = "Perception|Languages|Skills|Items|AC|HP|Immunities|Weaknesses|Resistances|Speed"
_LABELS = re.compile(rf"\b({_LABEL}|Str(?= ?[-+])|Fort(?:itude)?(?= ?[-+]))\b", re.I)
_MARK = r"\[[^][0-9]{0,25}\]|\[[1-3][^][]{0,12}\]|(?:Single|Two|Three) Actions?"
_TITLE = r"[A-ZÀ-Þ][\w'-]{0,25}(?: (?:[A-Z][\w'-]{0,25}|of|the|and)){0,5}"
_START = re.compile(
    rf"\b(?=(?:Melee|Ranged|MELEE|RANGED)\s[^.]{{0,70}}?{SIGNED})"
    rf"|(?:^|(?<=\. ))(?=¶|(?:{_LABEL})\b|{_TITLE} ?(?:{_MARK}))"
    rf"|^(?={_TITLE}(?:$| \([a-z]| (?:The|An?|Any|When|Each|If|Trigger|DC) ))",
    re.M,
)
_OUTCOME = re.compile(
    r"(?:Critical|Success|Failure|Effect|Trigger|Requirements?|Frequency|Saving|"
    r"Stage|Damage|Maximum|DC|Fortitude|Reflex|Will)\b"
)
_STRIKE = re.compile(
    rf"(Melee|Ranged):? (?:(?:{_MARK}) ?|[1A] )?(.{{1,60}}?) ({SIGNED})"
    r"(?![^(]{0,40} [-+][0-9]+ [(\[])"
    r"(?: ?\[[-+/0-9 ]+\]|(?:/[-+][0-9]+)+)?(?: ?\(([^()]*)\))?[,;]? ?(?:Damage:? )?(.*)",
    re.I,
)
_DAMAGE = re.compile(rf"\b({AMOUNT}) (persistent )?({TYPE}\b|damage)(?! splash)", re.I)
_SAVE = re.compile(
    rf"DC ([0-9]+) (basic )?({_SAVES})\b|(basic )?({_SAVES})(?: save)? \(?DC ([0-9]+)", re.I
)


def read(block: str) -> Draft:
    draft = Draft("pf2")
    draft.set(level=leading(re.sub(r"^[A-Za-z]+ ?", "", block)))
    for piece in _pieces(re.split(r"^#", block, maxsplit=1, flags=re.M)[0]):
        with draft.reading(piece):
            if strike := _STRIKE.match(piece):
                _add_strike(draft, strike)
            elif _LABELS.match(piece) or draft.creature.skills.get("perception") is None:
                _read_header(draft, piece)
            else:
                _add_ability(draft, piece)
    return draft


def _pieces(block: str) -> list[str]:
    pieces: list[str] = []
    for piece in _START.split(block):
        piece = " ".join(piece.replace("¶", "").split())
        if pieces and (_OUTCOME.match(piece) or pieces[-1].endswith(",")):
            pieces[-1] += f" {piece}"
        elif piece:
            pieces.append(piece)
    return pieces


def _read_header(draft: Draft, text: str) -> None:
    for label, value in labelled(text, _LABELS):
        it = draft.creature
        if label == "perception" and label not in it.skills:
            draft.note("skills", label, leading(value))
        elif label == "skills":
            for name, bonus in bonuses(value):
                draft.note("skills", name, bonus)
        elif label in ("str", "fort", "fortitude"):
            for name, bonus in bonuses(f"{label} {value}")[: 6 if label == "str" else 3]:
                if short := SHORT.get(name):
                    draft.note("modifiers" if short in ABILITIES else "saves", short, bonus)
        elif label == "ac" and it.ac is None:
            draft.set(ac=leading(value))
        elif label == "hp" and it.max_hp is None:
            draft.set(max_hp=leading(value))
            for name, amount in re.findall(
                r"(regeneration|fast healing|hardness) ([0-9]+)", value.lower()
            ):
                draft.note("numbers", name, int(amount))
        elif label in ("immunities", "weaknesses", "resistances"):
            add_defenses(draft, label, value)


def _damage(text: str) -> tuple[Damage, ...]:
    return tuple(
        Damage(dice=notation(dice), type=type.lower().replace("damage", ""), persistent=bool(later))
        for dice, later, type in _DAMAGE.findall(text)
    )


def _add_strike(draft: Draft, strike: re.Match[str]) -> None:
    reach, name, bonus, traits, rest = strike.groups("")
    # On one line, the next ability follows with nothing between.
    rest, *next_ability = re.split(
        r"\. |(?<!plus)(?<!and)(?<!or) (?=[A-Z]\w+ [A-Z]\w+ [A-Z])", rest, maxsplit=1
    )
    for text in next_ability:
        draft.skip(text)
    first, _or, second = rest.partition(" or ")
    damage = _damage(first)
    ranged = ["ranged"] if reach.lower() == "ranged" else []
    name = entry_name(name)
    draft.add_action(
        Action(
            name=name,
            bonus=number(bonus),
            damage=damage,
            instead=_damage(second),
            traits=tuple(dict.fromkeys([*ranged, *filter(None, map(term, traits.split(",")))])),
        )
    )
    if re.sub(r"(?i)\b(plus|and|or|damage)\b|\W", "", _DAMAGE.sub("", rest)):
        draft.skip(_("part of {name}", name=name))


def _add_ability(draft: Draft, text: str) -> None:
    title = re.match(_TITLE, text)
    name = (
        re.sub(
            r" (?:The|An?|Any|All|When|Each|If|On|Trigger|DC|Saving|Two|Single|Three)\b.*",
            "",
            title[0],
        )
        if title
        else ""
    )
    if not (name := entry_name(name)):
        draft.skip(text)
        return
    if name.endswith(("Spells", "Rituals")):
        for key, pattern in (("spell dc", r"DC ([0-9]+)"), ("spell attack", rf"attack ({SIGNED})")):
            if (found := re.search(pattern, text)) and key not in draft.creature.numbers:
                draft.note("numbers", key, number(found[1]))
        draft.skip(name)
        return
    # An affliction's later stages, and a critical failure's extras, are the GM's to add.
    main = re.split(r"(?i)Stage 2|critical failure", text)[0]
    if outcome := re.search(r"(?<!Critical )\bFailure (.*?)(?:Critical Failure|$)", text):
        main = text[: text.find("Critical Success")].partition("Success")[0] + outcome[1]
    damage, save = _damage(main), _SAVE.search(text)
    uses = re.search(r"Frequency:? once per (day|round|turn)", text, re.I)
    if uses:
        draft.add_counter(name, 1, "long" if uses[1].lower() == "day" else "turn")
    action = Action(name=name, cost=Cost(counter=name) if draft.creature.counter(name) else None)
    if save:
        suffers = re.findall(rf"\b{CONDITION}(?: [1-9]\b)?", main[save.end() :].lower())
        basic = save[2] or save[4] or re.search(rf"basic {_SAVES}", text, re.I)
        saving = Save(
            ability=SHORT[(save[3] or save[5]).lower()],
            dc=int(save[1] or save[6]),
            damage=damage,
            success="basic" if basic else "half" if "half damage" in text else "none",
            conditions=tuple(dict.fromkeys(suffers)),
        )
        draft.add_action(action.evolve(save=saving))
    elif damage and re.search(r"\b(extra|additional)\b", text):
        draft.add_action(action.evolve(damage=damage, rider=True))
    elif re.search(_MARK, text):
        draft.add_action(action)
        damage = ()
    else:
        draft.add_trait(name)
        damage = ()
    if len(re.findall(DICE, text)) > sum("d" in part.dice for part in damage):
        draft.skip(_("part of {name}", name=name))
