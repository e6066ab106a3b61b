"""Weapons, features and spells in D&D Beyond's JSON."""

import re

from rules.message import _
from rules.sheets.d20.actions import Action, Damage, Save
from rules.sheets.d20.creature import Rest
from rules.sheets.d20.imports.beyond_build import STATS, Build
from rules.sheets.d20.imports.tree import Tree
from rules.sheets.d20.typed_action import RIDERS
from rules.sheets.d20.words import AMOUNT, damage_type, entry_name, notation

_RESETS: dict[int, Rest] = {1: "short", 2: "long", 3: "long"}


def _dice(tree: Tree) -> str:
    text = tree["diceString"].text
    return notation(text) if re.fullmatch(AMOUNT, text) else ""


def _larger(*dice: str) -> str:
    return max(dice, key=lambda each: sum(map(int, re.findall("[0-9]+", each))))


def read_actions(build: Build) -> None:
    draft, features = build.draft, build.features()
    martial, sneak = (
        _dice(features.get(name, Tree(None))["levelScale"]["dice"])
        for name in ("Martial Arts", "Sneak Attack")
    )
    for item in build.tree["inventory"]:
        if item["definition"]["filterType"].word == "weapon":
            with draft.reading(item["definition"]["name"].text):
                _read_weapon(build, item, martial)
    usable = ("str", "dex") if martial else ("str",)
    best = max(draft.creature.modifier(ability) or 0 for ability in usable)
    with draft.reading("Unarmed Strike"):
        blow = Damage(dice=notation(martial or "1", best), type="bludgeoning")
        bonus = best + build.prof + build.bonus("unarmed-attacks")
        draft.add_action(Action(name="Unarmed Strike", bonus=bonus, damage=(blow,)))
    if sneak:
        draft.add_action(Action(name="Sneak Attack", damage=(Damage(dice=sneak),), rider=True))
    for modifier in build.in_rage:
        if modifier["type"].word == "damage" and modifier["value"].amount > 0:
            more = Damage(dice=str(modifier["value"].amount))
            draft.add_action(Action(name="Rage damage", damage=(more,), rider=True))
    for action in (*build.tree["actions"].grouped(), *build.tree["customActions"]):
        name, uses = entry_name(action["name"].text.removesuffix(" (Enter)")), action["limitedUse"]
        most = uses["maxUses"].amount + build.prof * bool(uses["useProficiencyBonus"])
        if uses["statModifierUsesId"]:
            most = max(1, most + build.stat(uses["statModifierUsesId"]))
        rest = _RESETS.get(uses["resetType"].amount, "never")
        draft.add_counter(name, max(0, most), rest, uses["numberUsed"].amount)
        if (action["dice"] or action["diceCount"]) and not draft.creature.action(name):
            draft.skip(_("the roll of {name}", name=name))


def _read_weapon(build: Build, item: Tree, martial: str) -> None:
    weapon, id, it = item["definition"], item["id"].amount, build.draft.creature
    name = entry_name(build.custom(8, id).text or weapon["name"].text)
    dice = _dice(weapon["damage"]) or str(weapon["fixedDamage"].number or "")
    if not dice:
        build.draft.missing.append(_("some numbers of {name}", name=name))
        return
    properties = {each["name"].text: each["notes"].text for each in weapon["properties"]}
    reach = "ranged" if weapon["attackType"].number == 2 else "melee"
    usable = ["dex" if reach == "ranged" else "str"]
    if "Finesse" in properties:
        usable = ["str", "dex"]
    if martial and weapon["isMonkWeapon"]:
        usable, dice = [*usable, "dex"], _larger(dice, martial)
    if build.custom(29, id) or (build.custom(28, id) and "Hex Warrior" in build.features()):
        usable.append("cha")
    granted = [
        m for m in weapon["grantedModifiers"] if item["isAttuned"] or not m["requiresAttunement"]
    ]
    base = max(it.modifier(ability) or 0 for ability in usable)
    base += sum(
        m["value"].amount for m in granted if m["subType"].word == "magic" and not m["restriction"]
    )
    group = {1: "simple-weapons", 2: "martial-weapons"}.get(weapon["categoryId"].amount, "")
    kind = re.sub("[^a-z]+", "-", weapon["type"].word)
    trained = build.find("proficiency", group, kind) or build.custom(28, id)
    attacks = ("weapon-attacks", f"{reach}-weapon-attacks", f"{reach}-attacks")
    bonus = base + build.prof * bool(trained) + build.bonus(*attacks) + build.custom(12, id).amount
    base += build.custom(10, id).amount + build.bonus(*attacks, type="damage")
    one_hand = reach == "melee" and "Two-Handed" not in properties
    duel = build.bonus("one-handed-melee-attacks", type="damage") * one_hand
    type = damage_type(weapon["damageType"].text)
    riding = [
        (bool(m["restriction"]), Damage(dice=_dice(m["dice"]), type=damage_type(m["subType"].word)))
        for m in granted
        if m["type"].word == "damage" and _dice(m["dice"])
    ]
    always = [part for optional, part in riding if not optional]
    two_hands = properties.get("Versatile", "")
    instead = []
    if re.fullmatch(AMOUNT, two_hands):
        instead = [Damage(dice=notation(_larger(two_hands, dice), base), type=type), *always]
    features = build.features()
    build.draft.add_action(
        Action(
            name=name,
            bonus=build.custom(13, id).number or bonus,
            damage=(Damage(dice=notation(dice, base + duel), type=type), *always),
            instead=tuple(instead),
            extra=tuple(part for optional, part in riding if optional),
            crit=18 if "Superior Critical" in features else 20 - ("Improved Critical" in features),
            traits=("ranged",) * (reach == "ranged") + ("magical",) * bool(weapon["magic"]),
        )
    )


def read_spells(build: Build) -> None:
    tree, draft = build.tree, build.draft
    casters = [
        (each, source["spellCastingAbilityId"])
        for each in build.classes
        for source in (
            each["definition"]
            if each["definition"]["canCastSpells"]
            else each["subclassDefinition"],
        )
        if source["canCastSpells"] and source["spellCastingAbilityId"]
    ]
    if casters:
        attack, dc = _casting(build, max(casters, key=lambda c: c[0]["level"].amount)[1])
        draft.note("numbers", "spell dc", dc)
        draft.note("numbers", "spell attack", attack)
    pact = [
        each
        for each, _id in casters
        if each["definition"]["name"].text in ("Warlock", "Blood Hunter")
    ]
    _read_slots(build, pact, "pact slot", "short", tree["pactMagic"])
    _read_slots(
        build, [c for c, _id in casters if c not in pact], "slot", "long", tree["spellSlots"]
    )
    abilities = {each["id"].number: ability for each, ability in casters}
    known = [
        (s, abilities.get(c["characterClassId"].number))
        for c in tree["classSpells"]
        for s in c["spells"]
    ]
    known += [(spell, casters[0][1] if casters else None) for spell in tree["spells"].grouped()]
    for spell, ability in known:
        with draft.reading(spell["definition"]["name"].text):
            _read_spell(build, spell, spell["spellCastingAbilityId"] or ability)


def _casting(build: Build, ability: Tree) -> tuple[int, int]:
    base = build.prof + build.stat(ability)
    return base + build.bonus("spell-attacks"), 8 + base + build.bonus("spell-save-dc")


def _read_slots(build: Build, classes: list[Tree], name: str, rest: Rest, spent: Tree) -> None:
    rules = [(each["definition"]["spellRules"], each["level"].amount) for each in classes]
    if not rules:
        return
    table, level = rules[0]
    if len(rules) > 1:
        # Several classes share a full caster's table.
        shares = [(r, n, r["multiClassSpellSlotDivisor"].amount or 1) for r, n in rules]
        level = sum(
            -(-n // by) if r["multiClassSpellSlotRounding"].number == 2 else n // by
            for r, n, by in shares
        )
        table = next((r for r, _n, by in shares if by == 1), Tree(None))
    if not (row := table["levelSpellSlots"][level]):
        build.draft.missing.append(_("spell slots"))
    used = {slot["level"].number: slot["used"].amount for slot in spent}
    for rank, most in enumerate(row, 1):
        build.draft.add_counter(f"{name} {rank}", most.number, rest, used.get(rank, 0))


def _read_spell(build: Build, known: Tree, ability: Tree | None) -> None:
    spell, draft = known["definition"], build.draft
    name, level = entry_name(spell["name"].text), spell["level"].amount
    rolls = [
        m
        for m in spell["modifiers"]
        if m["type"].word == "damage" or m["subType"].word == "hit-points"
    ]
    if not rolls and not spell["requiresSavingThrow"]:
        return
    # Several rolls may add up or be choices, and only the book's text says which.
    if not ability or len(rolls) > 1 or not all(_dice(m["die"]) for m in rolls):
        draft.skip(_("the roll of {name}", name=name))
        return
    attack, dc = _casting(build, ability)
    action = Action(
        name=name, level=level, traits=("concentration",) * bool(spell["concentration"])
    )
    damage: tuple[Damage, ...] = ()
    for roll in rolls:
        dice, type = (
            _dice(roll["die"]),
            damage_type(roll["subType"].word.replace("hit-points", "healing")),
        )
        steps = [
            step for step in roll["atHigherLevels"]["higherLevelDefinitions"] if _dice(step["dice"])
        ]
        for step in sorted(steps, key=lambda step: step["level"].amount):
            if not level and step["level"].amount <= build.level:
                dice = _dice(step["dice"])
            elif level and len(steps) == 1:
                action = action.evolve(
                    higher=[Damage(dice=_dice(step["dice"]))], every=step["level"].amount or 1
                )
        bonus = build.stat(ability) * bool(roll["usePrimaryStat"])
        bonus += build.bonus("bonus-damage", type=name.lower().replace(" ", "-"))
        damage = (Damage(dice=notation(dice, bonus), type=type),)
    if spell["requiresAttackRoll"]:
        action = action.evolve(bonus=attack, damage=damage)
    elif spell["requiresSavingThrow"] and spell["saveDcAbilityId"].number in STATS:
        half = bool(damage) and re.search("half (as much|the|damage)", spell["description"].text)
        if damage and level and not spell["description"].text:
            draft.missing.append(_("whether a save halves {name}", name=name))
        save = Save(
            ability=STATS[spell["saveDcAbilityId"].amount],
            dc=known["overrideSaveDc"].number or dc,
            damage=damage,
            success="half" if half else "none",
        )
        action = action.evolve(save=save)
    else:
        action = action.evolve(
            damage=damage, rider=bool(spell["asPartOfWeaponAttack"] or RIDERS.search(name))
        )
    draft.add_action(action)
