"""The form fields of D&D Beyond's PDF and of the fillable 2014 sheet, which store their totals."""

import re
from collections import defaultdict
from collections.abc import Mapping

from rules.errors import RuleError
from rules.message import _
from rules.sheets.d20.blocks.header import add_defenses, labelled
from rules.sheets.d20.defenses import LABEL
from rules.sheets.d20.draft import Draft, Found
from rules.sheets.d20.imports.tree import squeezed
from rules.sheets.d20.typed_action import read_action
from rules.sheets.d20.words import ABILITIES, SKILLS, entry_name, modifier_of, number
from rules.text import plain


class _Form:
    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = {squeezed(name): value for name, value in fields.items()}

    def text(self, *names: str) -> str:
        values = (plain(self.fields.get(squeezed(name), "")) for name in names)
        return next((value for value in values if value.strip("-")), "")

    def number(self, *names: str) -> int | None:
        found = re.fullmatch(r"([-+]? ?[0-9]{1,5})(?: ?\([^()]*\))?", self.text(*names))
        return number(found[1]) if found else None


def read(fields: Mapping[str, str]) -> Found | None:
    form, draft = _Form(fields), Draft("5e")
    if not {"classlevel", "strmod"} <= form.fields.keys():
        return None
    levels = re.findall(r"\b[0-9]{1,2}(?![0-9])", form.text("ClassLevel"))
    draft.set(level=sum(map(int, levels)) or None, ac=form.number("AC"))
    draft.set(init=form.number("Init", "Initiative"), temp_hp=form.number("TempHP", "HPTemp"))
    draft.hit_points(form.number("MaxHP", "HPMax"), form.number("CurrentHP", "HPCurrent"))
    draft.note("numbers", "prof", form.number("ProfBonus"))
    draft.note("numbers", "spell dc", form.number("spellSaveDC0", "SpellSaveDC 2"))
    draft.note("numbers", "spell attack", form.number("spellAtkBonus0", "SpellAtkBonus 2"))
    _read_abilities(draft, form)
    for skill in SKILLS["5e"]:
        bonus = form.number(skill, skill.split()[0])
        draft.note("skills", skill, bonus)
        draft.missing += [skill] if bonus is None else []
    if draft.creature.init is None and draft.creature.initiative is not None:
        draft.missing.append(_("initiative"))
    for row in range(1, 7):
        _read_attack(draft, form, row)
    _read_counters(draft, form)
    for label, value in labelled(form.text("Defenses"), re.compile(rf"\b({LABEL})\b", re.I)):
        add_defenses(draft, label, value)
    return draft.found(form.text("CharacterName"))


def _read_abilities(draft: Draft, form: _Form) -> None:
    """People put the score in either box."""
    for ability, name in ABILITIES.items():
        boxes = [
            (n, form.text(box))
            for box in (ability, f"{ability}mod")
            if (n := form.number(box)) is not None
        ]
        scores = [n for n, text in boxes if text[0] not in "+-" and n > 0]
        others = [n for n, _text in boxes if not scores or n != max(scores)]
        if scores and (others == [modifier_of(max(scores))] or (not others and max(scores) > 5)):
            draft.note("scores", ability, max(scores))
        elif len(boxes) == 1 and not scores:
            draft.note("modifiers", ability, others[0])
        save = form.number(f"ST {name}")
        draft.note("saves", ability, save)
        draft.missing += [_("{ability} save", ability=ability)] if save is None else []


def _read_attack(draft: Draft, form: _Form, row: int) -> None:
    name = entry_name(form.text("Wpn Name" if row == 1 else f"Wpn Name {row}"))
    if not name:
        return
    bonus, damage = form.number(f"Wpn{row} AtkBonus"), form.text(f"Wpn{row} Damage")
    roll = form.text(f"Wpn{row} AtkBonus") if bonus is None else f"{bonus:+} to hit"
    roll = re.sub(r"^([A-Za-z]{3}) ?([0-9]+)$", r"\1 dc \2", roll)
    try:
        with draft.reading(name):
            action, _uses = read_action(name, f"{roll} {damage.replace('/', ' ')}"[:200], "5e")
            if action.save and "half" not in damage.lower():
                action = action.evolve(save=action.save.evolve(success="none"))
                draft.missing.append(_("whether a save halves {name}", name=name))
            if not damage or not roll:
                draft.missing.append(_("some numbers of {name}", name=name))
            draft.add_action(action.evolve(cost=None))
    except RuleError:
        draft.missing.append(_("some numbers of {name}", name=name))


def _read_counters(draft: Draft, form: _Form) -> None:
    dice: dict[str, int] = defaultdict(int)
    for count, die in re.findall(
        r"\b([0-9]{1,2})(d[0-9]{1,2})\b", form.text("Total", "HDTotal").lower()
    ):
        dice[die] += int(count)
    for die, count in dice.items():
        draft.add_counter(f"hit dice {die}", count, "long")
    for level in range(1, 10):
        # The field named SlotsRemaining is printed as "slots expended".
        used = form.number(f"SlotsRemaining {18 + level}") or 0
        draft.add_counter(f"slot {level}", form.number(f"SlotsTotal {18 + level}"), "long", used)
    for key in (key for key in form.fields if key.startswith("spellslotheader")):
        if level_of := re.search("[1-9]", form.text(key.replace("slot", ""))):
            for slots, kind in re.findall(r"\b([0-9]) (slot|pact)", form.text(key).lower()):
                name = f"{'pact slot' if kind == 'pact' else 'slot'} {level_of[0]}"
                draft.add_counter(name, int(slots), "short" if kind == "pact" else "long")
    pages = (text for key, text in form.fields.items() if key.startswith("featurestraits"))
    feature = ""
    for line in map(plain, "\n".join(pages).splitlines()):
        if line.startswith("* "):
            feature = line[2:].partition("•")[0]
        elif uses := re.match(r"\| (?:([^:]{1,80}): )?([0-9]{1,3}) / (Short|Long) Rest", line):
            rest = uses[3] == "Short"
            draft.add_counter(uses[1] or feature, int(uses[2]), "short" if rest else "long")
