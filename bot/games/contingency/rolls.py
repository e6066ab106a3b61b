"""Action rolls: the odds beforehand, and the result."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone
from bot.cards.fate import TONES
from bot.cards.phrases import action_title
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card, refusal_card
from bot.cards.sheets import stand_in
from bot.games.contingency.harm import HARM, MARK, pool_dice
from bot.games.contingency.tension import TENSION
from rules.engine.play import Play
from rules.games.contingency import actions, groups, moves
from rules.games.contingency.actions import Hand, Intent
from rules.games.contingency.dice import CUT_ON, MAX_DICE, Throw, odds, success
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import MAX_MARKS, Hero
from rules.message import (
    Die,
    Text,
    _,
    bold,
    dotted,
    faces,
    joined,
    listed,
    ngettext,
    percent,
    spaced,
)
from rules.moves import seating
from rules.state.character import Character
from rules.state.fate import Outcome
from rules.state.table import Table

ROLL = Action("cy.roll", moves.roll)
ROLL_AS_SHOWN = Action("cy.go", moves.roll_as_shown)

_MEANINGS = {
    Outcome.CRITICAL: _("Success, and a bonus."),
    Outcome.CLEAN: _("Success, at no cost."),
    Outcome.MIXED: _("Success, with consequences."),
    Outcome.GRIM: _("Failure, or success at a heavy price."),
    Outcome.DISASTROUS: _("Failure, and things get worse."),
}


def marks(count: int) -> Text:
    return ngettext("{count} mark", "{count} marks", count) if count else ""


def rating(hero: Hero, attribute: str) -> Text:
    rated, marked = spaced(attribute, hero.attributes[attribute]), marks(hero.marks_on(attribute))
    return _("{attribute} ({marks})", attribute=rated, marks=marked) if marked else rated


def attribute_options(hero: Hero) -> list[Option]:
    return [Option(rating(hero, name), ready(name)) for name in hero.attributes]


def _ready(play: Play, attribute: str, pressure: int = 0, shed: str = "") -> Card:
    """The odds of a roll as it stands, pushed and not."""
    play.require_game(Contingency)
    who = seating.acting(play)
    hero, hand = who.sheet_as(Hero), moves.hand_for(play, who, Intent(attribute, None, pressure))
    chance = percent(success(hand.dice + 1, hand.pressure))
    pushed = _("**Push**: {chance} success, for a mark", chance=chance)
    if hero.marks_on(hand.attribute) == MAX_MARKS:
        pushed = _("**Push**: {chance} success, for harm", chance=chance)
    push = ROLL_AS_SHOWN(attribute, pressure, True, shed, (hand.dice + 1, hand.pressure))
    controls: list[Control] = [Button(_("Push"), push)]
    if actions.must_push(who, hand):
        lines: list[Block] = [_("Dropped: push, or get an assistant."), pushed]
    else:
        chance = percent(success(hand.dice, hand.pressure))
        lines = [_("**Roll**: {chance} success", chance=chance), pushed, Small(_chances(hand))]
        unpushed = ROLL_AS_SHOWN(attribute, pressure, False, shed, (hand.dice, hand.pressure))
        controls.insert(0, Button(_("Roll"), unpushed, Style.MAIN))
    if pressure < MAX_DICE:
        controls.append(Button(_("+1 Pressure"), ready(attribute, pressure + 1, shed)))
    if pressure:
        controls.append(Button(_("−1 Pressure"), ready(attribute, pressure - 1, shed)))
    aims = [
        Option(_("Shed {name}", name=name), ready(attribute, pressure, name))
        for name in hero.conditions
        if name != shed
    ]
    title = dotted(who, hand.attribute, _("to shed {name}", name=shed) if shed else "")
    lines.append(Small(actions.workings(hand)))
    card = Card(title, lines, Tone.ROLL, [*controls, Menu(_("Aim it at a condition"), aims)])
    return card.acting_as(stand_in(play, who))


ready = view("cy.ready")(_ready)


def _chances(hand: Hand) -> Text:
    chances = odds(hand.dice, hand.pressure).items()
    return dotted(*(spaced(outcome, percent(chance)) for outcome, chance in chances if chance))


@refusal_card.register
def _must_push(error: moves.MustPush) -> Card:
    intent = error.intent
    push = ROLL(intent.attribute, intent.dice, intent.pressure, intent.bonus, True, error.shed)
    return Card(lines=[error.message], controls=[Button(_("Push"), push.as_(error.who.id))])


@event_card.register
def _acted(event: actions.Acted, table: Table | None) -> Cards:
    hand, thrown = event.action.hand, event.action.throw
    lines: list[Block] = [
        _MEANINGS[thrown.outcome],
        Arithmetic(_faces(thrown)),
        Small(dotted(actions.workings(hand), event.action.marks)),
    ]
    controls = []
    if event.bearer and thrown.outcome < Outcome.CLEAN:
        controls = _consequences(event.bearer, hand)
        if hand.aid:
            lines.append(_("{who} shares the consequences.", who=bold(hand.aid.name)))
    title = joined(": ", (action_title(event.name, hand.attribute), thrown.outcome))
    return Card(title, lines, TONES[thrown.outcome], controls)


def _faces(thrown: Throw) -> Text:
    dice = faces(8, thrown.faces, lambda face: face == thrown.read)
    pressure = spaced(*(Die(6, f, mark="fumble" if f == CUT_ON else "") for f in thrown.pressure))
    unpressed, spare = Outcome.at(thrown.level), thrown.surplus
    return dotted(
        _("{dice} (the lower counts)", dice=dice) if thrown.lower else dice,
        _("Pressure {dice}", dice=pressure) if pressure else "",
        _("cut from {outcome}", outcome=unpressed) if unpressed > thrown.outcome else "",
        ngettext("{count} six to spare", "{count} sixes to spare", spare) if spare else "",
    )


def _consequences(who: Character, hand: Hand) -> list[Button]:
    buttons = [
        Button(_("Harm"), HARM(who.id)),
        Button(_("Mark"), MARK(who.id, hand.attribute)),
        Button(_("+1 Tension"), TENSION(1)),
    ]
    if hand.aid:
        buttons.append(Button(_("Harm {who}", who=hand.aid.name), HARM(hand.aid.by)))
    return buttons


@event_card.register
def _shed(event: actions.Shed, table: Table) -> Cards:
    name, left = bold(event.condition), event.left
    result = _("{who} sheds {name}.", who=event.who, name=name)
    if left:
        result = ngettext(
            "{name} has {count} die left.", "{name} has {count} dice left.", left, name=name
        )
    bonus = _("the Critical took a die") if event.critical else ""
    return Card(lines=[result, Arithmetic(dotted(pool_dice(event.faces), bonus))])


@prompt_card.register
def _group(group: groups.Group, table: Table) -> Card:
    *followers, leader = awaited(table, group)
    gains = dotted(
        _("+{dice}d", dice=group.dice) if group.dice else "",
        _("+{pressure} Pressure", pressure=group.pressure) if group.pressure else "",
    )
    controls = [Button(_("Roll"), _take_part(group.id), Style.MAIN)]
    if not followers:
        title = _("{leader}'s roll settles the group challenge", leader=leader)
        return Card(title, [gains], controls=controls)
    lines: list[Block] = [
        _("First to roll: {names}.", names=listed(followers)),
        Small(
            dotted(
                _("Each success gives the leader +1d"), gains and _("so far {gains}", gains=gains)
            )
        ),
    ]
    card = Card(_("{leader} leads a group challenge", leader=leader), lines, controls=controls)
    return replace(card, ping=ping_for(table, followers))


@view("cy.group")
def _take_part(play: Play, prompt: str) -> Card:
    who = seating.answering(play, play.prompt(prompt, groups.Group).characters)
    buttons = [Button(o.label, o.call) for o in attribute_options(who.sheet_as(Hero))]
    hint = Small(_("Or type it with /contingency roll."))
    return Card(_("What does {who} roll?", who=who), [hint], controls=buttons).acting_as(who.id)
