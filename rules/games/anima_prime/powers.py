"""Powers that are an action of their own."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, conditions
from rules.games.anima_prime.orders import require_charge
from rules.games.anima_prime.parts import LABEL_LIMIT, Condition, Power, named
from rules.games.anima_prime.sheet import gain, sheet_of
from rules.message import Text, _, joined, ngettext, spaced
from rules.moves import effects
from rules.moves.character_lookup import find_combatant
from rules.state.character import Character
from rules.text import clean_name, names_any, overridden, shorten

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
    remark = joined(", ", (typed, remark))
    play.emit(actions.Acted(who, power.name, _("Paid {count} charge", count=cost), remark))
    if power.heals:
        _heal(play, on, power.heals)
    if power.condition:
        effects.apply(play, on, power.condition)
        if power.condition == Condition.DARKNESS:
            play.note(_("Darkness falls on everybody."))
        else:
            play.note(
                _("{who} is {condition}.", who=on, condition=conditions.label_of(power.condition))
            )
    if strained:
        actions.strain(play, who)


def _power(who: Character, name: str, charge: int | None) -> tuple[Power, Text]:
    """The power, and what the card says of a typed cost."""
    saved = sheet_of(who).powers
    if charge is not None and not names_any(name, (power.name for power in saved)):
        return Power(name=_label(name), cost=charge), _("typed cost {charge}", charge=charge)
    try:
        power = named(saved, name, _("saved power"))
    except RuleError as error:
        hint = _("For any other, type its cost in “charge”.")
        raise RuleError(spaced(error.message, hint)) from None
    if power.bonus:
        raise RuleError(
            _(
                "{power} adds dice to a roll. Name it in that roll's “power” option.",
                power=power.name,
            )
        )
    if charge is None:
        return power, ""
    return power.evolve(cost=charge), overridden(charge, power.cost, _("cost"))


def _label(typed: str) -> str:
    return shorten(clean_name(typed), LABEL_LIMIT)


def _target(play: Play, who: Character, power: Power, typed: str | None) -> Character:
    if typed:
        target = find_combatant(play, typed)
        if sheet_of(target).defeated:
            raise RuleError(_("{target} is already defeated. Name another target.", target=target))
        return target
    meant = play.table.opponents(who) if is_hostile(power) else [who]
    if len(meant) != 1:
        raise RuleError(_("Say whom {power} is for, with the option “target”.", power=power.name))
    return meant[0]


def _heal(play: Play, who: Character, wounds: int) -> None:
    if effects.has(who, Condition.DISEASED):
        raise RuleError(_("{who} is Diseased, and cannot heal. Lift that first.", who=who))
    had = sheet_of(who).wounds
    if not had and not who.veiled:
        raise RuleError(_("{who} has no wounds. Name someone who has, in “target”.", who=who))
    play.change_sheet(who, wounds=max(0, had - wounds))
    healed = ngettext(
        "{who} heals {count} wound.", "{who} heals {count} wounds.", min(had, wounds), who=who
    )
    play.note(_("{who} heals.", who=who) if who.veiled else healed)
