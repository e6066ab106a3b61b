"""What `My turn` offers a player, and a GM."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Menu, Option, Style, one_of
from bot.cards.forms import Field, Form
from bot.cards.paging import MENU_OPTIONS
from bot.cards.phrases import action_title
from bot.cards.retirement import retirement_controls
from bot.cards.sheets import stand_in
from bot.games.astro_inferno import words
from bot.games.astro_inferno.checks import fact_field, held_card
from bot.games.astro_inferno.defense import ROLL
from bot.games.astro_inferno.harm import APPLY
from bot.games.astro_inferno.surprise import SPRING, react_button
from rules.engine.play import Play
from rules.games.astro_inferno import (
    actions,
    activation,
    checks,
    defense,
    facts,
    skills,
    state,
    surprise,
    verses,
)
from rules.games.astro_inferno.sheets import Adversary, Rank, Singer
from rules.games.astro_inferno.state import PHRASE_LIMIT, FactKind
from rules.games.astro_inferno.weapons import Weapon
from rules.message import LabelledEnum, _, capital, dotted
from rules.moves import conflicts, goals, seating
from rules.moves.character_lookup import find_combatant
from rules.state.character import Character, Side
from rules.state.table import Table

CHECK = Action("astro.check", actions.check)
ATTACK = Action("astro.attack", actions.attack)
ATTEMPT = Action("astro.attempt", goals.attempt)
CALL_DEFENSE = Action("astro.call-defense", defense.call)
ANNOUNCE = Action("astro.trouble", verses.announce)
STOP = Action("astro.stop", verses.stop)
DECLARE = Action("astro.declare", facts.declare)
STRIKE = Action("astro.strike", facts.strike)

_DECLARATIONS = {FactKind.ASPECT: _("Declare aspect"), FactKind.TRUTH: _("Declare truth")}
_RELENTLESS = {
    Rank.CHAMPION: _("A champion never does this by the rules. You may overrule them."),
    Rank.BOSS: _("A boss never does this by the rules. You may overrule them."),
}


class WayOut(LabelledEnum):
    SURRENDERED = "surrendered", _("surrendered")
    FLED = "fled", _("fled")
    FAINTED = "fainted", _("fainted")
    DIED = "died", _("died")


def _take_out(play: Play, foe: str, way: WayOut) -> None:
    conflicts.remove(play, foe, way.label)


def _check_as_shown(play: Play, skill: str, shown: int) -> None:
    checks.require_goal(shown, seating.acting(play).sheet_as(Singer).value(skill))
    actions.check(play, skill)


def _attack_as_shown(play: Play, foe: str, weapon: str, shown: int) -> None:
    who = seating.acting(play)
    for one in who.sheet_as(Singer).arsenal:
        if one.name == weapon:
            checks.require_goal(shown, actions.attack_aim(who, one).goal)
    actions.attack(play, foe, weapon)


CHECK_AS_SHOWN = Action("astro.check.at", _check_as_shown)
ATTACK_AS_SHOWN = Action("astro.attack.at", _attack_as_shown)
REMOVE = Action("astro.remove", _take_out)


def player_controls(play: Play, who: Character) -> list[Control]:
    table, sheet = play.table, who.sheet
    if not isinstance(sheet, Singer):
        return _ways_out(who) if play.is_gm else []
    if ways_out := retirement_controls(table, who):
        return list(ways_out)
    foes = [] if play.game.is_out(who) else table.opponents(who)
    attacks = [attack for weapon in sheet.arsenal for attack in _attacks(who, weapon, foes)]
    if len(attacks) > MENU_OPTIONS:
        attacks = [Option(w.name, pick_target(i)) for i, w in enumerate(sheet.arsenal)]
    best = sorted(sheet.trained, key=sheet.value, reverse=True)
    usual = [*best[: MENU_OPTIONS - len(skills.QUALITIES)], *skills.QUALITIES]
    controls: list[Control] = [
        *one_of(_("Attack"), attacks, Style.MAIN),
        Menu(_("Check"), [_check(name, sheet.value(name)) for name in usual]),
    ]
    if surprise.is_surprised(table, who) and not play.is_gm:
        controls = []
    if owed := surprise.owed_by(table, who):
        controls.append(react_button(owed))
    for call in table.prompts(defense.Defense):
        if who.id in call.unrolled:
            controls.append(Button(_("Defend"), ROLL(call.id), Style.MAIN))
            break
    else:
        if (held := activation.held_by(table, who)) and held.points:
            controls.append(
                Button(_("Spend {points} [+]", points=held.points), held_card(held.id), Style.MAIN)
            )
    return [*controls, Button(_("All skills"), all_skills())]


def gm_controls(play: Play) -> list[Control]:
    table = play.table
    now = play.conflict.round
    options = [
        Option(
            _("Apply {name}'s {damage} damage", name=held.check.name, damage=held.hit.damage),
            APPLY(held.id, held.hit.size),
        )
        for held in activation.unapplied(table)
        if held.hit
    ]
    about = _("Everyone, on their best skill in it")
    options += [
        Option(_("Call defense: {tree}", tree=tree), CALL_DEFENSE(tree), about)
        for tree in skills.DEFENSE_TREES
    ]
    if now == 1 and not state.verses_of(table).surprised:
        options += [
            Option(
                _("Surprise the party"), SPRING("Perception"), _("A Perception check acts anyway")
            ),
            Option(_("Surprise, with no check"), SPRING(), _("Nobody acts in this verse")),
        ]
    for verse, text in state.verses_of(table).troubles.items():
        later = _("Stop the end trouble of verse {verse}", verse=verse)
        options.append(
            Option(_("Stop the end trouble") if verse == now else later, STOP(verse), text)
        )
    options += [
        Option(_("End trouble: {trouble}", trouble=trouble), ANNOUNCE(0, trouble))
        for trouble in ready_troubles(table)
    ]
    options += [Option(label, declare_form(kind)) for kind, label in _DECLARATIONS.items()]
    if state.facts_of(table):
        options.append(Option(_("Remove an aspect or a truth"), pick_fact()))
    if table.standing(Side.FOE):
        options.append(
            Option(_("A foe stops fighting"), pick_foe(), _("Surrenders, flees or faints"))
        )
    return [Menu(_("Run the verse"), options), Button(_("End trouble"), trouble_form())]


def ready_troubles(table: Table) -> list[str]:
    troubles = (foe.sheet_as(Adversary).trouble for foe in table.standing(Side.FOE))
    return [trouble for trouble in dict.fromkeys(troubles) if trouble]


@view("astro.skills")
def all_skills(play: Play, goal: str | None = None) -> Card:
    """For a check, or for an attempt at a goal."""
    title = _("Attempt {goal}", goal=goals.attemptable(play, goal).title) if goal else _("Check")
    who = seating.acting(play)
    sheet = who.sheet_as(Singer)
    options = [
        Option(
            name,
            ATTEMPT(goal, name) if goal else CHECK_AS_SHOWN(name, sheet.value(name)),
            dotted(skills.TREE_OF.get(name, _("Quality")), words.odds(sheet.value(name))),
        )
        for name in sorted((*skills.QUALITIES, *skills.SKILLS), key=sheet.value, reverse=True)
    ]
    return Card(title, controls=[Menu(_("Skill"), options)]).acting_as(stand_in(play, who))


@view("astro.targets")
def pick_target(play: Play, weapon: int) -> Card:
    who = seating.acting(play)
    weapons, foes = who.sheet_as(Singer).arsenal[weapon : weapon + 1], play.table.opponents(who)
    options = [attack for one in weapons for attack in _attacks(who, one, foes)]
    return Card(_("Attack"), controls=[Menu(_("Target"), options)]).acting_as(stand_in(play, who))


@view("astro.foes")
def pick_foe(play: Play) -> Card:
    play.require_gm(_("take a foe out"))
    options = [Option(foe, pick_way_out(foe.id)) for foe in play.table.standing(Side.FOE)]
    return Card(_("Who stops fighting?"), controls=[Menu(_("Foe"), options)])


@view("astro.way-out")
def pick_way_out(play: Play, foe: str) -> Card:
    play.require_gm(_("take a foe out"))
    who = find_combatant(play, foe)
    warning = _RELENTLESS.get(who.sheet_as(Adversary).rank, "")
    return Card(who, [warning], controls=_ways_out(who))


@view("astro.facts")
def pick_fact(play: Play) -> Card:
    options = [Option(f.text, STRIKE(f.id), f.kind) for f in state.facts_of(play.table)]
    return Card(_("Remove which?"), controls=[Menu(_("Aspect or truth"), options)])


@view("astro.declare-form")
def declare_form(play: Play, kind: FactKind) -> Form:
    facts.require_declarer(play, kind)
    return Form(_DECLARATIONS[kind], DECLARE(kind), [fact_field("text", kind)])


@view("astro.trouble-form")
def trouble_form(play: Play) -> Form:
    play.require_gm(_("announce an end trouble"))
    current = state.verses_of(play.table).troubles.get(play.conflict.round, "")
    hint = _("What happens when this verse closes, or a hint of it")
    field = Field("trouble", _("End trouble"), current, hint, limit=PHRASE_LIMIT)
    return Form(_("Verse {verse}", verse=play.conflict.round), ANNOUNCE(0), [field])


def _check(skill: str, goal: int) -> Option:
    return Option(skill, CHECK_AS_SHOWN(skill, goal), words.odds(goal))


def _attacks(who: Character, weapon: Weapon, foes: list[Character]) -> Iterator[Option]:
    name, goal = weapon.name, actions.attack_aim(who, weapon).goal
    odds = words.odds(goal)
    about = dotted(odds, _("{damage} damage", damage=weapon.dam))
    for foe in foes:
        yield Option(
            action_title(name, target=foe), ATTACK_AS_SHOWN(foe.id, name, goal), about, odds
        )


def _ways_out(foe: Character) -> list[Control]:
    return [Button(capital(way), REMOVE(foe.id, way)) for way in WayOut]
