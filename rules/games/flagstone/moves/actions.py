"""Declaring an opposed action."""

from dataclasses import field, replace

from rules import dice
from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.frozen import frozen
from rules.games.flagstone.attempts import Typed, prepare
from rules.games.flagstone.breath import Bill
from rules.games.flagstone.called_shots import aim_named
from rules.games.flagstone.gradient import Odds, Shown
from rules.games.flagstone.house_rules import HARMS
from rules.games.flagstone.moves import economy, prevention, resolution, wounds
from rules.games.flagstone.moves.resolution import Declared
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.state import change_fight, fight_of, opens_with
from rules.message import _
from rules.moves import goals
from rules.moves.character_lookup import find_combatant
from rules.moves.shown import require_shown
from rules.state.character import Character, Side
from rules.state.table import Table


@frozen
class Intent:
    """An action as a command or a button asks for it."""

    target: str | None = None
    aim: str | None = None
    typed: Typed = field(default_factory=Typed)
    willing: bool = False
    against: int | None = None
    damage: int | None = None
    impact: str | None = None
    pool: str | None = None
    with_health: int = 0


class LastBlowInDoubt(Event):
    """It could end the conflict with goals open, so the actor is asked first."""

    actor: Character
    intent: Intent
    declared: Declared


class ActionNeedsHealth(economy.ShortOfStamina):
    def __init__(self, who: Character, bill: Bill, intent: Intent, confirmed: bool) -> None:
        super().__init__(who, bill)
        self.intent = intent
        self.confirmed = confirmed


def act(play: Play, intent: Intent, confirmed: bool = False, shown: Shown | None = None) -> None:
    conflict, who = play.conflict, economy.able(play)
    target = target_of(play, who, intent.target)
    declared = plan(play.table, who, target, intent)
    _require_allowed(play, declared, intent)
    if shown:
        require_shown(shown, as_shown(declared, known_odds(play, declared)))
    at_stake = not confirmed and goals.at_stake(play.table, target)
    if at_stake and resolution.could_fell(play.table, declared):
        # A question makes no character, and seats nobody.
        doubt = LastBlowInDoubt(who, replace(intent, target=target.id), declared)
        play.maybe_table, play.events = play.before, [doubt]
        return
    attempt = declared.attempt
    try:
        bill = economy.take_action(play, who, attempt.cost, intent.with_health, attempt.attribute)
    except economy.ShortOfStamina as short:
        agreed = replace(intent, target=target.id, with_health=short.bill.health)
        raise ActionNeedsHealth(who, short.bill, agreed, confirmed) from None
    declared = declared.evolve(bill=bill, out_of_turn=conflict.turn not in (None, who.id))
    _count_attack(play, declared)
    if awaited := prevention.consulted(play.table, declared):
        prevention.hold(play, declared, awaited)
    else:
        resolution.resolve(play, declared, play.dice.die(20))


def act_on(
    play: Play,
    target: str,
    ability: str = "",
    aim: str = "",
    with_health: int = 0,
    confirmed: bool = False,
    shown: Shown | None = None,
) -> None:
    """`act`, short enough for a button."""
    act(play, Intent(target, aim, Typed(ability), with_health=with_health), confirmed, shown)


def known_odds(play: Play, declared: Declared) -> Odds | None:
    """None when there is nothing to beat, or when they would measure a secret foe."""
    if declared.willing or (play.fresh(declared.target).veiled and not play.is_gm):
        return None
    return resolution.odds(play.table, declared)


def as_shown(declared: Declared, odds: Odds | None) -> Shown:
    """Given `known_odds`, so that neither a button nor its refusal tells a secret."""
    return declared.attempt.modifier, *(odds.percents if odds else ())


def target_of(play: Play, who: Character, typed: str | None) -> Character:
    if typed:
        return find_combatant(play, typed)
    opponents = play.table.opponents(who)
    if len(opponents) != 1:
        raise RuleError(_("Say whom this is aimed at, with the option “target”."))
    return opponents[0]


def plan(table: Table, who: Character, target: Character, intent: Intent) -> Declared:
    willing = intent.willing or target.id == who.id
    earlier = 0 if willing else fight_of(table).attacks.get(who.id, 0)
    attempt = prepare(
        sheet_of(who), intent.typed, table.rules, opposed=True, earlier_attacks=earlier
    )
    harms = HARMS.get(attempt.domain)
    return Declared(
        actor=who.id,
        target=target.id,
        attempt=attempt,
        pool=intent.pool or (table.rule(harms) if harms else "health"),
        aim=aim_named(intent.aim).name if intent.aim else None,
        willing=willing or attempt.heals,
        against=intent.against,
        damage=intent.damage,
        impact=intent.impact,
        opens_with=opens_with(table, who),
    )


def _require_allowed(play: Play, declared: Declared, intent: Intent) -> None:
    who, target = play.fresh(declared.actor), play.fresh(declared.target)
    if any(p.declared.actor == who.id for p in play.table.prompts(prevention.Pending)):
        raise RuleError(
            _(
                "{who}'s last action still waits for prevention. A GM can press Resolve now.",
                who=who,
            )
        )
    if intent.against is not None or intent.damage is not None or intent.pool:
        play.require_gm(_("type the number to reach, the damage or the pool"))
    if intent.willing and (target.side is Side.FOE) != (who.side is Side.FOE):
        play.require_gm(_("say that {target} is willing", target=target))
    if declared.willing and intent.against is not None:
        raise RuleError(_("A willing target sets no number to reach. Leave out “against”."))
    if declared.attempt.heals and declared.aim:
        raise RuleError(
            _(
                "{attempt} heals, so it is no called shot. Leave out “aim”.",
                attempt=declared.attempt.name,
            )
        )
    if intent.impact and intent.damage is not None:
        raise RuleError(_("Type either the impact or the damage, not both."))
    if intent.impact:
        # Tried on other dice now, so that bad notation cannot strand an action that waits.
        dice.total(intent.impact, dice.Dice(b""))


def _count_attack(play: Play, declared: Declared) -> None:
    attacks = fight_of(play.table).attacks
    count = attacks.get(declared.actor, 0) + (not declared.willing)
    # With nobody taking turns, a character's turn lasts until someone else acts.
    if play.conflict.turn is None:
        for who in play.table.combatants():
            if who.id in attacks and who.id != declared.actor:
                wounds.run_down(play, who)
        attacks = {}
    change_fight(play, attacks=attacks | {declared.actor: count})
