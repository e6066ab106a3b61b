"""Powers that are an action of their own."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, conditions
from rules.games.anima_prime.orders import require_charge
from rules.games.anima_prime.parts import LABEL_LIMIT, Condition, Power, named
from rules.games.anima_prime.sheet import gain, sheet_of
from rules.moves import effects
from rules.moves.character_lookup import find_combatant
from rules.state.character import Character
from rules.text import clean_name, counted, names_any, overridden, shorten

_ON_ONESELF = (
    Condition.DARKNESS,
    Condition.DARKSIGHTED,
    Condition.EMPOWERED,
    Condition.QUICKENED,
    Condition.SHIELDED,
)


def is_hostile(power: Power) -> bool:
    return power.condition is not None and power.condition not in _ON_ONESELF


def use(
    play: Play,
    name: str,
    target: str | None = None,
    charge: int | None = None,
    condition: str | None = None,
) -> None:
    """A saved power, or any other with its `charge` typed."""
    who, strained, remark = actions.begin(play, actions.ready(play))
    power, typed = _power(who, name, charge)
    if condition:
        power = power.evolve(condition=conditions.spelt(_label(condition)))
    on = _target(play, who, power, target)
    cost = conditions.power_cost(who, power.cost)
    require_charge(who, cost)
    gain(play, who, charge=-cost)
    remark = ", ".join(filter(None, (typed, remark)))
    play.emit(actions.Acted(who, power.name, f"Paid {cost} charge", remark))
    if power.heals:
        _heal(play, on, power.heals)
    if power.condition:
        effects.apply(play, on, power.condition)
        dark = power.condition == Condition.DARKNESS
        play.note("Darkness falls on everybody." if dark else f"{on.name} is {power.condition}.")
    if strained:
        actions.strain(play, who)


def _power(who: Character, name: str, charge: int | None) -> tuple[Power, str]:
    """The power, and what the card says of a typed cost."""
    saved = sheet_of(who).powers
    if charge is not None and not names_any(name, (power.name for power in saved)):
        return Power(name=_label(name), cost=charge), f"typed cost {charge}"
    try:
        power = named(saved, name, "saved power")
    except RuleError as error:
        raise RuleError(f"{error} For any other, type its cost in “charge”.") from None
    if power.bonus:
        raise RuleError(f"{power.name} adds dice to a roll. Name it in that roll's “power” option.")
    if charge is None:
        return power, ""
    return power.evolve(cost=charge), overridden(charge, power.cost, "cost")


def _label(typed: str) -> str:
    return shorten(clean_name(typed), LABEL_LIMIT)


def _target(play: Play, who: Character, power: Power, typed: str | None) -> Character:
    if typed:
        target = find_combatant(play, typed)
        if sheet_of(target).defeated:
            raise RuleError(f"{target.name} is already defeated. Name another target.")
        return target
    meant = play.table.opponents(who) if is_hostile(power) else [who]
    if len(meant) != 1:
        raise RuleError(f"Say whom {power.name} is for, with the option “target”.")
    return meant[0]


def _heal(play: Play, who: Character, wounds: int) -> None:
    if effects.has(who, Condition.DISEASED):
        raise RuleError(f"{who.name} is Diseased, and cannot heal. Lift that first.")
    had = sheet_of(who).wounds
    if not had and not who.veiled:
        raise RuleError(f"{who.name} has no wounds. Name someone who has, in “target”.")
    play.change_sheet(who, wounds=max(0, had - wounds))
    play.note(f"{who.name} heals{'' if who.veiled else ' ' + counted(min(had, wounds), 'wound')}.")
