"""The private cards that build a roll one choice at a time, with the odds of each."""

from collections.abc import Iterator

from bot.cards.actions import Action, ActionCall, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, one_of
from bot.cards.goals import open_goals_warning
from bot.cards.render import Cards, event_card
from bot.cards.sheets import stand_in
from bot.games.anima_prime.words import n_dice, pools
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import orders, rolls
from rules.games.anima_prime.arithmetic import chance
from rules.games.anima_prime.fray import allies, effort, leader
from rules.games.anima_prime.loose import n_successes
from rules.games.anima_prime.orders import Order, Roll, needed
from rules.games.anima_prime.parts import Deed
from rules.games.anima_prime.sheet import sheet_of
from rules.message import Text, _, dotted, listed, percent, signed, spaced
from rules.state.character import Character
from rules.state.table import Table

ROLL = Action("anima.roll", rolls.attempt)


@view("anima.choose")
def next_choice(play: Play, order: Order) -> Card:
    who, order = rolls.prepare(play, order)
    return _choice(play.table, who, order).acting_as(stand_in(play, who))


def choose(order: Order) -> ActionCall:
    return ActionCall(next_choice.name, (tuple(order),))


@event_card.register
def _undecided(event: rolls.Undecided, table: Table) -> Cards:
    who = event.who
    return _choice(table, who, event.order).acting_as(who.id if who.id in table.characters else "")


def _go_on(order: Order) -> ActionCall:
    """Dice that were typed are not asked for again."""
    return choose(order) if order.dice is None else ActionCall(ROLL.name, (tuple(order),))


def _choice(table: Table, who: Character, order: Order) -> Card:
    if not rolls.missing(order):
        return _how_many_dice(table, who, order)
    if order.deed is Deed.STRIKE:
        ask = _("Strike whom?")
        options = [Option(o.label, _go_on(order._replace(aim=o.id))) for o in table.opponents(who)]
    else:
        ask = _("Which skill?")
        options = [
            Option(
                spaced(s.name, s.rating, "✓" * s.marked),
                _go_on(order._replace(skill=s.name)),
            )
            for s in sheet_of(who).skills
        ]
        options.append(Option(_("No skill"), _go_on(order._replace(skill="0"))))
    return Card(ask, [Small(pools(who))], controls=one_of(ask, options), private=True)


def _how_many_dice(table: Table, who: Character, order: Order) -> Card:
    outdated, order = order.shown, order._replace(shown=None)
    if order.dice is not None:
        orders.plan(table, who, order, order.dice)
    most = orders.plan(table, who, order, orders.most_dice(who, order.deed))
    need = needed(table, most)
    warning = open_goals_warning(table, *orders.could_fell(table, most)) if most.targets else ""
    controls: list[Control] = []
    for spent in range(1, most.spent + 1):
        size = most.size_for(spent)
        odds = "" if need is None else percent(chance(size, need))
        chosen = order._replace(dice=spent, warned=bool(warning), shown=(size, need))
        call = ActionCall(ROLL.name, (tuple(chosen),))
        style = Style.MAIN if spent == order.dice else Style.PLAIN
        controls.append(Button(dotted(n_dice(spent), odds), call, style))
    extras = [spaced(signed(count), cause) for count, cause in most.terms[1:]]
    price = _("costs {count} charge", count=most.charge) if most.charge and extras else ""
    gathers = order.deed is Deed.MANEUVER
    ask = _("Spend how many action dice?") if gathers else _("Spend how many strike dice?")
    lines: list[Block] = [
        _("The odds have changed, so nothing was rolled.") if outdated else "",
        warning,
        "" if sheet_of(who).action else _("⚠️ Your Action Pool is empty, so this costs a wound."),
        spaced(ask, _stakes(most, need)),
        Small(dotted(*extras, price)),
        Small(pools(who)),
    ]
    controls.append(Menu(_("Add to the roll"), list(_extras(table, who, order))))
    return Card(_title(table, order, most), lines, controls=controls, private=True)


def _title(table: Table, order: Order, roll: Roll) -> Text:
    if roll.goal:
        return roll.goal.title
    if roll.targets:
        return _(
            "Strike {targets}",
            targets=listed(table.characters[id] for id, _defense in roll.targets),
        )
    return _("Combined maneuver") if order.combined else Deed.MANEUVER.label


def _stakes(roll: Roll, need: int | None) -> Text:
    if need is None:
        return _("Their defense is secret, and so are the odds.")
    successes = n_successes(need)
    if roll.targets:
        return _("Each shows the chance of a hit, which needs {successes}.", successes=successes)
    if roll.goal:
        return _("Each shows the chance of the goal, which needs {successes}.", successes=successes)
    return _(
        "Each shows the chance of an Awesome Token, which needs {successes}.", successes=successes
    )


def _extras(table: Table, who: Character, order: Order) -> Iterator[Option]:
    """Whatever the rules would let them add."""
    sheet = sheet_of(who)
    offers: list[tuple[Text, Text, Order]] = [
        (p.name, p.terms, order._replace(power=p.name)) for p in sheet.powers
    ]
    if order.deed is Deed.STRIKE:
        offers.append((_("Weak Spot"), _("1 token: 5 more dice"), order._replace(weak_spot=True)))
        offers += [
            (
                _("Also {other}", other=other),
                _("3 tokens: strike both"),
                order._replace(also=other.id),
            )
            for other in table.opponents(who)
            if sheet.tokens >= orders.TWO_TARGETS_COST
        ]
    elif order.deed is Deed.MANEUVER and _could_combine(table, who):
        offers.append(
            (_("Combine"), _("Allies join in, and share dice"), order._replace(combined=True))
        )
    for label, about, richer in offers:
        try:
            orders.plan(table, who, richer, 1)
        except RuleError:
            continue
        if richer != order:
            yield Option(label, choose(richer), about)


def _could_combine(table: Table, who: Character) -> bool:
    fresh = any(not effort(table, ally).actions for ally in allies(table, who))
    return not who.veiled and (fresh or leader(table, who) is not None)
