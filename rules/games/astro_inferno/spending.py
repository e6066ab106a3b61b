"""Spending a check's [+]."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import activation, facts, state
from rules.games.astro_inferno.actions import mark_for
from rules.games.astro_inferno.activation import Activation, Blow, Buy, Final
from rules.games.astro_inferno.house_rules import ACTION_PRICE
from rules.games.astro_inferno.sheets import Adversary
from rules.games.astro_inferno.state import FactKind
from rules.games.astro_inferno.weapons import MAX_VALUE
from rules.message import _, spaced
from rules.moves import seating
from rules.moves.character_lookup import find
from rules.state.character import Character
from rules.text import fold

_ENDING_AS_TYPED = "the conflict ends"


def spend(play: Play, buy: Buy | None, what: str | None = None, give_up: bool = False) -> None:
    """`/astro spend`: on the [+] of the actor's latest check."""
    held = activation.holding(play, seating.acting(play))
    if buy is not None:
        if give_up:
            play.revise(_given_up(held))
        purchase(play, held.id, buy, None, what or "")
    elif give_up:
        give_up_damage(play, held.id)
    else:
        raise RuleError(_("Say what to buy: damage, target, action, aspect or truth."))


def purchase(play: Play, prompt: str, buy: Buy, after: int | None = None, what: str = "") -> None:
    """`after` is how many purchases the pressed card showed."""
    who, held = activation.reopened(play, prompt)
    if after not in (None, len(held.spent)):
        raise RuleError(_("That card is out of date. My turn, on the board, has the [+] you hold."))
    if buy is Buy.DAMAGE:
        _buy_damage(play, who, held)
    elif buy is Buy.TARGET:
        _buy_target(play, who, held, what)
    elif buy is Buy.ACTION:
        _buy_action(play, who, held)
    else:
        _buy_fact(play, who, held, FactKind[buy.name], what)


def give_up_damage(play: Play, prompt: str) -> None:
    who, held = activation.reopened(play, prompt)
    activation.revise(play, _given_up(held), _("{who} gives up the damage for 1 [+]", who=who))


def grant(play: Play, who: str, change: int) -> None:
    play.require_gm(_("correct a character's [+]"))
    held = activation.holding(play, find(play, who))
    name, points = held.check.name, held.points + change
    if not held.check.roll.passed:
        raise RuleError(
            _("{name}'s last check failed, so it holds no [+]. They can roll again.", name=name)
        )
    if not change or not 0 <= points <= MAX_VALUE:
        raise RuleError(
            _(
                "{name} holds {points} [+]. Type a change that leaves 0 to {most}.",
                name=name,
                points=held.points,
                most=MAX_VALUE,
            )
        )
    news = _("The GM corrects {name}'s [+]: {old} → {new}", name=name, old=held.points, new=points)
    reserved = min(held.reserved, points)
    activation.revise(play, held, news, granted=held.granted + change, reserved=reserved)


def may_give_up(held: Activation) -> bool:
    paid = any(what in (Buy.DAMAGE, Buy.TARGET) for what, _ in held.spent)
    return held.hit is not None and held.hit.applied is None and not paid


def bought_fact(held: Activation) -> bool:
    return any(what in (Buy.ASPECT, Buy.TRUTH) for what, _ in held.spent)


def may_hit_again(foe: Character, blow: Blow) -> bool:
    """A group of minions is a target for each head. A secret foe might be one."""
    if foe.veiled or all(mark.id != foe.id for mark in blow.marks):
        return True
    sheet = foe.sheet_as(Adversary)
    return not sheet.relentless and blow.heads_to_hit.get(foe.id, 0) < sheet.heads


def target_price(blow: Blow) -> int:
    return int(len(blow.marks) >= blow.reach)


def pay(held: Activation, what: Buy | Final, price: int, truth: bool = False) -> Activation:
    """Only an aspect or a truth may use the [+] from giving up damage."""
    name = held.check.name
    if not held.check.roll.passed:
        raise RuleError(_("{name}'s last check failed, so it left no [+] to spend.", name=name))
    if price > held.points:
        short = _(
            "That costs {price} [+], and {name} holds {points}.",
            price=price,
            name=name,
            points=held.points,
        )
        more = _("Giving up the attack's damage makes 1 more.")
        raise RuleError(spaced(short, more) if truth and may_give_up(held) else short)
    if not truth and price > held.points - held.reserved:
        raise RuleError(_("The [+] from giving up damage buys only an aspect or a truth."))
    return held.evolve(spent=(*held.spent, (what, price)), reserved=0 if truth else held.reserved)


def _hit(held: Activation) -> Blow:
    if held.hit is None:
        raise RuleError(_("That takes an attack that hit and deals damage. Use /astro attack."))
    return held.hit


def _given_up(held: Activation) -> Activation:
    blow = _hit(held)
    if not may_give_up(held):
        raise RuleError(_("That damage is already applied or paid for, so it cannot be given up."))
    return held.evolve(blow=blow.evolve(given_up=True), reserved=1)


def _buy_damage(play: Play, who: Character, held: Activation) -> None:
    blow = _hit(held)
    held = pay(held, Buy.DAMAGE, 1)
    state.count(play, who, "extra_damage")
    blow = blow.evolve(extra_damage=blow.extra_damage + 1)
    activation.revise(
        play, held, _("{who} raises the damage to {damage}", who=who, damage=blow.damage), blow=blow
    )


def _buy_target(play: Play, who: Character, held: Activation, target: str) -> None:
    blow = _hit(held)
    weapon = blow.weapon
    if len(blow.marks) >= weapon.tgt:
        raise RuleError(
            _(
                "{weapon} has TGT {tgt}. Change that with /astro sheet.",
                weapon=weapon.name,
                tgt=weapon.tgt,
            )
        )
    if not target.strip():
        raise RuleError(_("Name the new target as “what”."))
    mark = mark_for(play, who, target)
    if not may_hit_again(play.fresh(mark.id), blow):
        raise RuleError(
            _("This attack already hits {target}. Pick another target.", target=mark.name)
        )
    price = target_price(blow)
    blow = blow.evolve(marks=(*blow.marks, mark), reach=blow.reach + price * weapon.quick)
    held = pay(held, Buy.TARGET, price)
    activation.revise(
        play, held, _("{who} also hits {target}", who=who, target=mark.name), blow=blow
    )


def _buy_action(play: Play, who: Character, held: Activation) -> None:
    if not play.in_conflict:
        raise RuleError(_("Actions are counted only in a conflict. Just roll again."))
    held = pay(held, Buy.ACTION, int(play.rule(ACTION_PRICE)))
    state.count(play, who, "extra_actions")
    play.change_seat(who, acted=False)
    activation.revise(play, held, _("{who} buys an extra action", who=who))


def _buy_fact(play: Play, who: Character, held: Activation, kind: FactKind, text: str) -> None:
    if fold(text).strip(" .!\"'") == _ENDING_AS_TYPED:
        raise RuleError(_("No ordinary truth ends a conflict. Buy that with /astro end."))
    held = pay(held, Buy[kind.name], state.price(play.table.rules, kind), truth=True)
    activation.revise(play, held, "")
    facts.establish(play, kind, text, by=who.label)
