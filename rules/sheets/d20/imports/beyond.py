"""D&D Beyond's JSON, which stores no totals."""

from collections import Counter

from rules.message import _
from rules.sheets.d20.creature import Defense, DefenseKind
from rules.sheets.d20.draft import Found
from rules.sheets.d20.imports.beyond_actions import read_actions, read_spells
from rules.sheets.d20.imports.beyond_build import STATS, Build, feature_ids
from rules.sheets.d20.imports.tree import Tree, total
from rules.sheets.d20.words import ABILITIES, SKILLS, term

_SKILL_IDS = (
    "athletics, acrobatics, sleight of hand, stealth, arcana, history, investigation, nature, "
    "religion, animal handling, insight, medicine, perception, survival, deception, intimidation, "
    "performance, persuasion"
)
_DEFENSES: dict[str, DefenseKind] = {
    "resistance": "resist",
    "immunity": "immune",
    "vulnerability": "weak",
}
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
# The first of a run of ids in `characterValues`: an override, two bonuses, then a proficiency.
_CUSTOM_SKILL, _CUSTOM_SAVE = 23, 38


def read(tree: Tree) -> Found:
    build = Build(tree)
    draft = build.draft
    _read_scores(build)
    if not build.level or not all(each["level"].number for each in build.classes):
        draft.missing.append(_("class levels, and all that depends on them"))
    elif len(draft.creature.scores) < len(ABILITIES) or not tree["modifiers"].branches:
        draft.missing.append(_("ability scores or their bonuses, and all that depends on them"))
    else:
        draft.set(level=build.level, ac=_armor_class(build))
        draft.note("numbers", "prof", build.prof)
        _read_hit_points(build)
        _read_checks(build)
        read_actions(build)
        read_spells(build)
    for during, modifiers in (("", build.modifiers), ("rage", build.in_rage)):
        for modifier in modifiers:
            kind, to = _DEFENSES.get(modifier["type"].word), term(modifier["subType"].word)
            if kind and to:
                draft.add_defense(Defense(kind=kind, to=to, during=during))
    if tree["customDefenseAdjustments"]:
        draft.skip(_("custom defences"))
    return draft.found(tree["name"].text)


def _read_scores(build: Build) -> None:
    def listed(key: str, id: int) -> int | None:
        return next((s["value"].number for s in build.tree[key] if s["id"].number == id), None)

    for id, ability in STATS.items():
        name, score = f"{ABILITIES[ability]}-score", listed("stats", id)
        if score is not None:
            raised = build.find("bonus", "ability-score-maximum")
            cap = 20 + sum(m["value"].amount for m in raised if m["statId"].number == id)
            score = max(
                score, min(cap, score + sum(m["value"].amount for m in build.find("bonus", name)))
            )
            score += listed("bonusStats", id) or 0
            score = max([score, *(m["value"].amount for m in build.find("set", name))])
        build.draft.note("scores", ability, listed("overrideStats", id) or score)


def _read_hit_points(build: Build) -> None:
    tree, draft = build.tree, build.draft
    base = tree["baseHitPoints"].number
    dice = [(c, c["definition"]["hitDice"].amount, c["level"].amount) for c in build.classes]
    if tree["preferences"]["hitPointType"].number == 1 and all(die for _c, die, _n in dice):
        base = sum(
            n * (die // 2 + 1) + (die // 2 - 1) * bool(c["isStartingClass"]) for c, die, n in dice
        )
    extra = build.level * (draft.creature.modifier("con") or 0)
    for modifier in build.find("bonus", "hit-points-per-level"):
        owners = (n for c, _die, n in dice if modifier["componentId"].number in feature_ids(c))
        extra += modifier["value"].amount * next(owners, build.level)
    most = total(
        tree["overrideHitPoints"].number or total(base, extra), tree["bonusHitPoints"].amount
    )
    draft.hit_points(most, total(most, -tree["removedHitPoints"].amount))
    draft.set(temp_hp=tree["temporaryHitPoints"].number)
    have, used = Counter[int](), Counter[int]()
    for each, die, levels in dice:
        have[die] += levels
        used[die] += each["hitDiceUsed"].amount
    for die in filter(None, have):
        draft.add_counter(f"hit dice d{die}", have[die], "long", used[die])


def _armor_class(build: Build) -> int:
    dex = build.draft.creature.modifier("dex") or 0
    worn = [
        (i["definition"]["armorTypeId"].number, i["definition"]["armorClass"].amount)
        for i in build.worn
    ]
    shield = max((ac for kind, ac in worn if kind == _SHIELD), default=0)
    medium = max([2, *map(build.worth, build.find("set", "ac-max-dex-armored-modifier"))])
    adds: dict[int | None, int] = {_LIGHT: dex, _MEDIUM: min(dex, medium), _HEAVY: 0}
    ways = [
        ac + adds[kind] + build.bonus("armored-armor-class") for kind, ac in worn if kind in adds
    ]
    if not ways:
        bare = 10 + build.bonus("unarmored-armor-class")
        bare += 0 if build.find("ignore", "unarmored-dex-ac-bonus") else dex
        # A monk's, which adds Wisdom, is lost behind a shield.
        sets = (
            m
            for m in build.find("set", "unarmored-armor-class")
            if not (shield and m["statId"].number == 5)
        )
        ways = [bare, *(bare + build.worth(modifier) for modifier in sets)]
    extra = build.bonus("armor-class") + build.custom(2).amount + build.custom(3).amount
    return build.custom(1).number or max(ways) + shield + extra


def _read_checks(build: Build) -> None:
    draft, prof = build.draft, build.prof

    def check(ability: str, names: tuple[str, ...], custom: int = 0, id: int = 0) -> int:
        shares = {
            "expertise": 2 * prof,
            "proficiency": prof,
            "half-proficiency-round-up": -(-prof // 2),
            "half-proficiency": prof // 2,
        }
        share = next((n for type, n in shares.items() if build.find(type, *names)), 0)
        override, misc, magic, rank = (
            build.custom(custom + n, id) if custom else Tree(None) for n in range(4)
        )
        share = {1: 0, 2: prof // 2, 3: prof, 4: 2 * prof}.get(rank.amount, share)
        worked = (draft.creature.modifier(ability) or 0) + share + build.bonus(*names)
        return worked + misc.amount + magic.amount if override.number is None else override.number

    draft.set(init=check("dex", ("initiative", "ability-checks", "dexterity-ability-checks")))
    for id, ability in STATS.items():
        names = (f"{ABILITIES[ability]}-saving-throws", "saving-throws")
        draft.note("saves", ability, check(ability, names, _CUSTOM_SAVE, id))
    for id, skill in enumerate(_SKILL_IDS.split(", "), 2):
        ability = STATS.get(build.custom(27, id).amount, SKILLS["5e"][skill])
        kinds = (skill.replace(" ", "-"), "ability-checks", f"{ABILITIES[ability]}-ability-checks")
        draft.note("skills", skill, check(ability, kinds, _CUSTOM_SKILL, id))
