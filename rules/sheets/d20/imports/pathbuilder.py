"""Pathbuilder 2e's JSON, which stores AC and strikes, and the parts of all else."""

import re

from rules.message import _
from rules.sheets.d20.actions import Action, Damage
from rules.sheets.d20.defenses import read_defenses
from rules.sheets.d20.draft import Draft, Found
from rules.sheets.d20.imports.tree import Tree, total
from rules.sheets.d20.words import (
    ABILITIES,
    AMOUNT,
    PF2_SAVES,
    SKILLS,
    damage_type,
    entry_name,
    modifier_of,
    notation,
    term,
)

_SAVE_ABILITIES = {"fort": "con", "ref": "dex", "will": "wis"}
_STRIKING = {"": 1, "striking": 2, "greaterstriking": 3, "majorstriking": 4}


def read(build: Tree) -> Found:
    draft, level = Draft("pf2"), build["level"].number
    draft.set(level=level, ac=build["acTotal"]["acTotal"].number)
    draft.note("numbers", "shield bonus", build["acTotal"]["shieldBonus"].number or None)
    for ability in ABILITIES:
        if (score := build["abilities"][ability].number) is not None:
            draft.note("modifiers", ability, modifier_of(score))
    parts = build["attributes"]
    each = total(
        parts["classhp"].number, parts["bonushpPerLevel"].amount, draft.creature.modifier("con")
    )
    if level and each is not None:
        draft.hit_points(total(parts["ancestryhp"].number, parts["bonushp"].amount, level * each))
    if level:
        _read_checks(draft, build, level)
        _read_spells(draft, build, level)
    for weapon in build["weapons"]:
        with draft.reading(weapon["name"].text):
            _read_weapon(draft, weapon)
    if draft.creature.actions:
        draft.missing.append(_("weapon traits, such as agile, deadly and fatal"))
    for resistance in build["resistances"]:
        found, unread = read_defenses("resist", resistance.text[:200])
        for defense in (d for d in found if d.amount):
            draft.add_defense(defense)
        if unread or not all(defense.amount for defense in found):
            draft.skip(resistance.text)
    return draft.found(build["name"].text)


def _read_checks(draft: Draft, build: Tree, level: int) -> None:
    feats = {feat[0].text.lower() for feat in build["feats"]}
    ranks = build["proficiencies"]

    def bonuses(name: str) -> int:
        return sum(bonus.amount for bonus in build["mods"][name].branches.values())

    def check(name: str, ability: str, rank: int | None) -> int | None:
        trained = total(rank, level if rank else 0)
        return total(draft.creature.modifier(ability), trained, bonuses(name))

    for save, name in PF2_SAVES.items():
        draft.note("saves", save, check(name, _SAVE_ABILITIES[save], ranks[name].number))
    for skill, ability in SKILLS["pf2"].items():
        bonus = check(skill, ability, ranks[skill].number)
        if bonus is None:
            draft.missing.append(skill)
        draft.note("skills", skill, bonus)
    for lore in build["lores"]:
        name = term(f"{lore[0].text.lower().removesuffix(' lore')} lore")
        draft.note("skills", name, check(name, "int", lore[1].number))
    if "untrained improvisation" in feats:
        # Its bonus differs between printings, and the file does not say which is used.
        draft.missing.append(_("the bonus of Untrained Improvisation"))
    if extra := 2 * ("incredible initiative" in feats) or bonuses("initiative"):
        draft.set(init=total(draft.creature.skills.get("perception"), extra))
    if rank := ranks["classDC"].number:
        draft.note(
            "numbers", "class dc", total(10, check("class dc", build["keyability"].word, rank))
        )


def _read_spells(draft: Draft, build: Tree, level: int) -> None:
    casters = [caster for caster in build["spellCasters"] if not caster["innate"]]
    attacks = [
        total(level, caster["proficiency"].number, draft.creature.modifier(caster["ability"].word))
        for caster in casters
    ] or [
        total(
            level,
            focus["proficiency"].number,
            focus["abilityBonus"].number,
            focus["itemBonus"].amount,
        )
        for tradition in build["focus"].branches.values()
        for focus in tradition.branches.values()
    ]
    if attacks and attacks[0] is None:
        draft.missing.append(_("spell DC"))
    for at, attack in enumerate(attacks):
        owner = casters[at]["name"].text[:30] if at and casters else ""
        if not at or (owner and attack != attacks[0]):
            draft.note("numbers", term(f"{owner} spell dc"), total(10, attack))
    draft.note("numbers", "spell attack", attacks[0] if attacks else None)
    for at, caster in enumerate(casters):
        for rank in range(1, 11):
            owner = caster["name"].text[:30] if at else ""
            draft.add_counter(f"{owner} slot {rank}", caster["perDay"][rank].number, "long")
    draft.add_counter("focus", build["focusPoints"].number, "short")


def _read_weapon(draft: Draft, weapon: Tree) -> None:
    name = entry_name(weapon["name"].text)
    attack, bonus = weapon["attack"].number, weapon["damageBonus"].number
    count, die = _STRIKING.get(weapon["str"].word), weapon["die"].word
    if attack is None or bonus is None or not count or not re.fullmatch("d[1-9][0-9]?", die):
        draft.missing.append(_("the totals of {name}, which a fresh export may have", name=name))
        return
    type = damage_type(weapon["damageType"].text)
    damage = [Damage(dice=notation(f"{count}{die}", bonus), type=type)]
    for extra in weapon["extraDamage"]:
        part = re.fullmatch(rf"\+?({AMOUNT}) (persistent )?(\w+)", extra.text.lower())
        if part and (type := damage_type(part[3])):
            damage.append(Damage(dice=notation(part[1]), type=type, persistent=bool(part[2])))
        else:
            draft.skip(f"{name}: {extra.text}")
    traits = ["magical" if weapon["pot"].amount else "", term(weapon["mat"].text.partition("(")[0])]
    draft.add_action(
        Action(name=name, bonus=attack, damage=tuple(damage), traits=tuple(filter(None, traits)))
    )
