"""The five ways to spend Awesome Tokens."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, conditions, orders, rolls, wounds
from rules.games.anima_prime.fray import change_effort, effort
from rules.games.anima_prime.house_rules import RECOVERY
from rules.games.anima_prime.orders import Order, require_tokens
from rules.games.anima_prime.parts import Deed
from rules.games.anima_prime.sheet import gain
from rules.message import LabelledEnum, _
from rules.moves import effects, goals
from rules.moves.character_lookup import find_combatant
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import NAME_LIMIT, shorten

ACTION_COST = 1
DISARM_COST = 1


class Spend(LabelledEnum):
    ACTION = "One more action", _("One more action")
    DISARM = "Disarm", _("Disarm")
    WEAK_SPOT = "Weak Spot", _("Weak Spot")
    GUARD = "Take the wounds", _("Take the wounds")
    TWO_TARGETS = "Strike two", _("Strike two")


class ActionBought(Event):
    who: Character


def spend(
    play: Play, on: Spend, target: str | None = None, also: str = "", dice: int | None = None
) -> None:
    who = actions.fighter(play)
    if on is Spend.ACTION:
        _one_more_action(play, who)
    elif on is Spend.DISARM:
        _disarm(play, who, target)
    elif on is Spend.GUARD:
        require_tokens(who, wounds.GUARD_COST)
        wounds.step_in(play, wounds.blow_at(play, who, target).id, who.id)
    elif on is Spend.TWO_TARGETS and not (target and also):
        require_tokens(who, orders.TWO_TARGETS_COST)
        raise RuleError(_("Name both enemies, with the options “target” and “also”."))
    else:
        weak_spot = on is Spend.WEAK_SPOT
        order = Order(Deed.STRIKE, target or "", dice=dice, also=also, weak_spot=weak_spot)
        rolls.attempt(play, order)


def armed(table: Table, who: Character) -> list[Character]:
    """The enemies whom they could disarm."""
    return [enemy for enemy in table.opponents(who) if conditions.holds_weapon(enemy)]


def _one_more_action(play: Play, who: Character) -> None:
    if not effort(play.table, who).spent:
        raise RuleError(_("{who} still has an action this round. Take it first.", who=who))
    require_tokens(who, ACTION_COST)
    change_effort(play, who, extra_actions=1)
    play.emit(ActionBought(gain(play, who, tokens=-ACTION_COST)))


def _disarm(play: Play, who: Character, target: str | None) -> None:
    require_tokens(who, DISARM_COST)
    holders = [find_combatant(play, target)] if target else armed(play.table, who)
    if len(holders) != 1:
        raise RuleError(_("Name someone who holds a Soulbound Weapon, with the option “target”."))
    if not conditions.holds_weapon(holder := holders[0]):
        raise RuleError(
            _("{holder} is not seen to hold a Soulbound Weapon. Keep the token.", holder=holder)
        )
    gain(play, who, tokens=-DISARM_COST)
    effects.apply(play, holder, conditions.DISARMED)
    play.note(_("{who} spends a token, and disarms {holder}.", who=who, holder=holder))
    recovery = Goal(
        id=play.dice.token(8),
        name=shorten(f"Recover the weapon of {holder.name}", NAME_LIMIT),
        difficulty=int(play.rule(RECOVERY)),
        target=holder.id,
        lifts=conditions.DISARMED,
    )
    goals.reopen(play, recovery)
