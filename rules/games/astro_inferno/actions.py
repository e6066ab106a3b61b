"""A character's action: a check or an attack, and straining it."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import activation, checks, skills, state, surprise
from rules.games.astro_inferno.activation import Activation, Blow, Mark
from rules.games.astro_inferno.checks import Aim, Check
from rules.games.astro_inferno.sheets import Singer
from rules.games.astro_inferno.weapons import MAX_TARGETS, QUICK, Weapon
from rules.message import _
from rules.moves import retirement, seating
from rules.moves.character_lookup import find_combatant
from rules.state.character import Character, Status
from rules.text import clean_name, names_any, pick


class Checked(Event):
    """A check whose [+] nobody holds, as it has no sheet behind it."""

    check: Check


def check(
    play: Play,
    skill: str | None = None,
    goal: int | None = None,
    modifier: int = 0,
    needs: int = 0,
) -> None:
    ours = play.maybe_table is not None and play.game.sheet is Singer
    who = seating.rolling(play, typed=goal is not None) if ours else None
    if who is not None and who.status is Status.BLAZING:
        retirement.act_last(play, who)
        return
    aim = checks.aim_of(who, skill, goal, modifier)
    if who is None:
        play.emit(Checked(checks.roll(play, None, aim, needs)))
    else:
        act(play, who, aim, needs)


def attack(
    play: Play,
    target: str | None = None,
    weapon: str | None = None,
    skill: str | None = None,
    goal: int | None = None,
    damage: int | None = None,
    modifier: int = 0,
    needs: int = 0,
) -> None:
    conflict, who = play.conflict, seating.acting(play)
    if not who.is_pc:
        raise RuleError(_("{who} rolls no attacks. Use /astro defend or /astro damage.", who=who))
    if who.status is Status.BLAZING:
        retirement.act_last(play, who)
        return
    if play.game.is_out(who):
        raise RuleError(
            _("{who} is at 0 HP. Choose a /fate option, or ask the GM to /set HP.", who=who)
        )
    sheet, foes = who.sheet_as(Singer), play.table.opponents(who)
    if not foes:
        raise RuleError(
            _(
                "No foe is fighting in {conflict}. A GM adds one with /astro foe.",
                conflict=conflict.called,
            )
        )
    if target is None and len(foes) > 1:
        raise RuleError(_("There are several foes. Name one as “target”."))
    mark = mark_for(play, who, target or foes[0].id)
    used = _weapon(sheet, weapon, damage)
    aim = attack_aim(who, used, skill, goal, modifier)
    if (aim.skill if skill else used.skill) in skills.QUICK_SKILLS:
        used = used.evolve(quick=max(used.quick, QUICK))
    extra = state.tally_of(play.table, who).extra_damage
    blow = Blow(
        weapon=used,
        typed_damage=None if damage == used.dam else damage,
        extra_damage=extra,
        marks=(mark,),
    )
    act(play, who, aim, needs, blow)


def attack_aim(
    who: Character,
    weapon: Weapon,
    skill: str | None = None,
    goal: int | None = None,
    modifier: int = 0,
) -> Aim:
    """A typed goal is the whole of it, with ATT already counted."""
    aim = checks.aim_of(who, skill or who.sheet_as(Singer).skill_with(weapon), None, modifier)
    if goal is None:
        return aim.evolve(att=weapon.att)
    return aim.evolve(typed=goal, on_sheet=aim.base + weapon.att)


def mark_for(play: Play, who: Character, typed: str) -> Mark:
    foe = find_combatant(play, typed)
    if foe.is_pc or foe.side is who.side:
        raise RuleError(
            _("{foe} is no foe. Roll /astro check, and the GM rules on the harm.", foe=foe)
        )
    if play.game.is_out(foe):
        raise RuleError(_("{foe} is already down. Pick another target.", foe=foe))
    return Mark(id=foe.id, name=foe.label)


def act(play: Play, who: Character, aim: Aim, needs: int = 0, blow: Blow | None = None) -> Check:
    """Roll a main action, and hold its [+] in place of any from before."""
    surprise.require_alert(play, who)
    rolled = checks.roll(play, who, aim, needs)
    if not who.is_pc or play.game.is_out(who):
        play.emit(Checked(rolled))
        return rolled
    lost = activation.lapse(play, who)
    number, owed = 1, 0
    if play.in_conflict:
        tally = state.count(play, who, "checks")
        number, owed = tally.checks, 1 + tally.extra_actions - tally.checks
        play.change_seat(who, acted=owed <= 0)
    held = Activation(
        characters=(who.id,),
        check=rolled,
        said=play.actor.says,
        number=number,
        paid_for=owed >= 0,
        blow=blow,
        forfeited=lost,
    )
    play.ask(held)
    return rolled


def strain(play: Play, prompt: str) -> None:
    who, held = activation.reopened(play, prompt)
    rules, check = play.table.rules, held.check
    if not (checks.why_not_strain(rules, who, check) or checks.worth_straining(rules, who, check)):
        raise RuleError(_("Straining that roll would change nothing. Keep your SAN."))
    strained = checks.strain(play, who, held.check)
    paid, outcome = strained.sanity_paid or 0, strained.roll.outcome
    news = _("{who} strains for {paid} SAN: {outcome}", who=who, paid=paid, outcome=outcome)
    activation.revise(play, held, news, check=strained)


def _weapon(sheet: Singer, typed: str | None, damage: int | None) -> Weapon:
    """With its damage typed, a weapon need not be on the sheet."""
    arsenal = sheet.arsenal
    if typed is None:
        return arsenal[0]
    if damage is not None and not names_any(typed, (weapon.name for weapon in arsenal)):
        return Weapon(name=clean_name(typed), dam=damage, tgt=MAX_TARGETS)
    return pick(typed, ((weapon.name, weapon) for weapon in arsenal), _("weapon"))
