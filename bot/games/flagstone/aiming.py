"""Choosing a target, an ability and a called shot, with the odds of each."""

from collections.abc import Iterator

from bot.cards.actions import Action, ActionCall, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, one_of
from bot.cards.goals import open_goals_warning
from bot.cards.paging import MENU_OPTIONS
from bot.cards.panels import MY_TURN
from bot.cards.render import Cards, event_card, refusal_card
from bot.cards.sheets import stand_in
from bot.games.flagstone.breath import health_offer
from bot.games.flagstone.resolution import headline, manner
from bot.games.flagstone.sums import chances, d20_with, opening
from rules.engine.play import Play
from rules.games.flagstone.abilities import traits_of
from rules.games.flagstone.attempts import Typed
from rules.games.flagstone.breath import breath_bill
from rules.games.flagstone.called_shots import AIMS, Aim
from rules.games.flagstone.gradient import Odds
from rules.games.flagstone.moves import actions, economy, resolution
from rules.games.flagstone.moves.actions import Intent
from rules.games.flagstone.moves.resolution import Declared
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.stats import Domain
from rules.message import Text, _, capital, dotted, percent
from rules.state.character import Character
from rules.state.table import Table

ACT = Action("flagstone.act", actions.act_on)
ACT_AS_TYPED = Action("flagstone.act-typed", actions.act)


def attack_controls(play: Play, who: Character) -> list[Control]:
    """A basic attack in one tap, and the way to every other action."""
    table = play.table
    if table.conflict is None:
        return []
    opponents = table.opponents(who)
    attacks = list(_basic_attacks(play, who, opponents[:MENU_OPTIONS])) if opponents else []
    if len(attacks) < len(opponents):  # Their odds would take too long to work out.
        attacks[-1] = Option(_("Someone else…"), target_picker())
    targets = _targets(table, who)
    if len(targets) > MENU_OPTIONS:
        targets[MENU_OPTIONS - 1 :] = [Option(_("Someone else…"), target_picker())]
    return [*one_of(_("Attack"), attacks, Style.MAIN), Menu(_("Ability or called shot"), targets)]


def _basic_attacks(play: Play, who: Character, targets: list[Character]) -> Iterator[Option]:
    """Whoever it is aimed at, it is the same attempt at the same price."""
    basic = actions.plan(play.table, who, targets[0], Intent())
    bill = breath_bill(sheet_of(who), basic.attempt.cost, play.table.rules)
    price = bill.label
    for target in targets:
        odds = actions.known_odds(play, basic.evolve(target=target.id))
        act = ACT(target.id, "", "", bill.health, False, actions.as_shown(basic, odds))
        about = dotted(_chances(basic, odds), _("costs {bill}", bill=price))
        brief = dotted(percent(odds.takes_effect) if odds else "", price)
        yield Option(_("Attack {target}", target=target), act, about, brief)


@view("flagstone.targets")
def target_picker(play: Play) -> Card:
    who = economy.able(play)
    controls: list[Control] = [
        Menu(_("Target"), _targets(play.table, who)),
        Button(_("Back"), MY_TURN()),
    ]
    return Card(_("Aim at whom?"), controls=controls).acting_as(stand_in(play, who))


@view("flagstone.aim")
def aim_picker(play: Play, target: str, ability: str = "") -> Card:
    who, table = economy.able(play), play.table
    victim, sheet = actions.target_of(play, who, target), sheet_of(who)
    declared = actions.plan(table, who, victim, Intent(typed=Typed(ability)))
    attempt, bill = declared.attempt, breath_bill(sheet, declared.attempt.cost, table.rules)
    warning = open_goals_warning(table, victim)
    warning = warning if warning and resolution.could_fell(table, declared) else ""

    def roll(aim: str, odds: Odds | None) -> ActionCall:
        shown = actions.as_shown(declared, odds)
        return ACT(victim.id, ability, aim, bill.health, bool(warning), shown)

    def shot(aim: Aim) -> Option:
        odds = shot_odds(play, declared, aim)
        return Option(dotted(capital(aim), aim_terms(aim, odds)), roll(aim.name, odds), aim.effect)

    odds = actions.known_odds(play, declared)
    bodily = not declared.willing and attempt.domain not in (Domain.SOCIAL, Domain.MENTAL)
    shots = [*map(shot, AIMS)] if bodily else []
    abilities = [Option(_("Basic action"), aim_picker(victim.id))] if ability else []
    abilities += [
        Option(one.name, aim_picker(victim.id, one.name), traits_of(one))
        for one in sheet.abilities
        if one.name != ability and not economy.barred_from(play, who, one.attribute)
    ]
    lines: list[Block] = [
        Arithmetic(dotted(manner(declared, rated=True), d20_with(attempt.terms))),
        _chances(declared, odds),
        Small(dotted(_("Costs {bill}", bill=bill), opening(declared.opens_with))),
        warning,
    ]
    controls: list[Control] = [
        Menu(_("Use an ability"), abilities),
        Menu(_("Roll a called shot"), shots),
        Button(_("Roll"), roll("", odds), Style.MAIN),
        Button(_("Back"), MY_TURN()),
    ]
    card = Card(headline(who, victim, declared), lines, controls=controls)
    return card.acting_as(stand_in(play, who))


def shot_odds(play: Play, declared: Declared | None, aim: Aim) -> Odds | None:
    return actions.known_odds(play, declared.evolve(aim=aim.name)) if declared else None


def aim_terms(aim: Aim, odds: Odds | None) -> Text:
    return dotted(_("CR +{cr}", cr=aim.cr), percent(odds.takes_effect) if odds else "")


@event_card.register
def _last_blow(event: actions.LastBlowInDoubt, table: Table) -> Cards:
    declared = event.declared
    who, target = event.actor, table.characters[declared.target]
    go = ACT_AS_TYPED(event.intent, True)
    return Card(
        _("{action}?", action=headline(who, target, declared)),
        [open_goals_warning(table, target)],
        Tone.MIXED,
        [
            Button(
                _("Roll anyway"), go.as_(who.id) if who.id in table.characters else go, Style.DANGER
            )
        ],
        private=True,
    )


@refusal_card.register
def _needs_health(short: actions.ActionNeedsHealth) -> Card:
    return health_offer(short, ACT_AS_TYPED(short.intent, short.confirmed))


def _targets(table: Table, who: Character) -> list[Option]:
    everyone = {one.id: one for one in table.opponents(who) + table.combatants()}
    if not any(ability.heals for ability in sheet_of(who).abilities):
        everyone.pop(who.id, None)
    return [Option(_("Aim at {who}", who=one), aim_picker(one.id)) for one in everyone.values()]


def _chances(declared: Declared, odds: Odds | None) -> Text:
    if odds:
        return chances(odds)
    return _("Willing: no avoidance") if declared.willing else _("Odds secret")
