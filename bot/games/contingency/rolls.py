"""Action rolls: the odds beforehand, and the result."""

from dataclasses import replace

from bot.cards.actions import Action, ActionCall, view
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone
from bot.cards.fate import TONES
from bot.cards.markup import action_title, bold, dice, dotted, esc, percent, small
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card, refusal_card
from bot.cards.sheets import stand_in
from bot.games.contingency.harm import HARM, MARK
from bot.games.contingency.tension import TENSION
from rules.engine.play import Play
from rules.games.contingency import actions, groups, moves
from rules.games.contingency.actions import Hand, Intent
from rules.games.contingency.dice import CUT_ON, LOST_FROM, MAX_DICE, Throw, odds, success
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import MAX_MARKS, Hero
from rules.moves import seating
from rules.state.character import Character
from rules.state.fate import Outcome
from rules.state.table import Table
from rules.text import counted, listed

ROLL = Action("cy.roll", moves.roll)
ROLL_AS_SHOWN = Action("cy.go", moves.roll_as_shown)

_MEANINGS = {
    Outcome.CRITICAL: "Success, and a bonus.",
    Outcome.CLEAN: "Success, at no cost.",
    Outcome.MIXED: "Success, with consequences.",
    Outcome.GRIM: "Failure, or success at a heavy price.",
    Outcome.DISASTROUS: "Failure, and things get worse.",
}


def rating(hero: Hero, attribute: str) -> str:
    marks = hero.marks_on(attribute)
    return f"{attribute} {hero.attributes[attribute]}" + (
        f" ({counted(marks, 'mark')})" if marks else ""
    )


def attribute_options(hero: Hero) -> list[Option]:
    return [Option(rating(hero, name), ready(name)) for name in hero.attributes]


def _ready(play: Play, attribute: str, pressure: int = 0, shed: str = "") -> Card:
    """The odds of a roll as it stands, pushed and not."""
    play.require_game(Contingency)
    who = seating.acting(play)
    hero, hand = who.sheet_as(Hero), moves.hand_for(play, who, Intent(attribute, None, pressure))
    cost = "harm" if hero.marks_on(hand.attribute) == MAX_MARKS else "a mark"
    pushed = f"**Push**: {percent(success(hand.dice + 1, hand.pressure))} success, for {cost}"
    push = ROLL_AS_SHOWN(attribute, pressure, True, shed, (hand.dice + 1, hand.pressure))
    controls: list[Control] = [Button("Push", push)]
    if actions.must_push(who, hand):
        lines = ["Dropped: push, or get an assistant.", pushed]
    else:
        lines = [f"**Roll**: {percent(success(hand.dice, hand.pressure))} success", pushed]
        lines.append(small(_chances(hand)))
        unpushed = ROLL_AS_SHOWN(attribute, pressure, False, shed, (hand.dice, hand.pressure))
        controls.insert(0, Button("Roll", unpushed, Style.MAIN))
    if pressure < MAX_DICE:
        controls.append(Button("+1 Pressure", ready(attribute, pressure + 1, shed)))
    if pressure:
        controls.append(Button("−1 Pressure", ready(attribute, pressure - 1, shed)))
    aims = [
        Option(f"Shed {c}", ready(attribute, pressure, c)) for c in hero.conditions if c != shed
    ]
    title = dotted(esc(who.name), esc(hand.attribute), f"to shed {esc(shed)}" if shed else "")
    lines.append(small(esc(actions.workings(hand))))
    card = Card(title, lines, Tone.ROLL, [*controls, Menu("Aim it at a condition", aims)])
    return card.acting_as(stand_in(play, who))


ready = view("cy.ready")(_ready)


def _chances(hand: Hand) -> str:
    chances = odds(hand.dice, hand.pressure).items()
    return dotted(*(f"{outcome.label} {percent(chance)}" for outcome, chance in chances if chance))


@refusal_card.register
def _must_push(error: moves.MustPush) -> Card:
    intent = error.intent
    push = ROLL(intent.attribute, intent.dice, intent.pressure, intent.bonus, True, error.shed)
    return Card(lines=[esc(str(error))], controls=[Button("Push", push.as_(error.who.id))])


@event_card.register
def _acted(event: actions.Acted, table: Table | None) -> Cards:
    hand, thrown = event.action.hand, event.action.throw
    lines = [
        _MEANINGS[thrown.outcome],
        _faces(thrown),
        small(dotted(esc(actions.workings(hand)), esc(event.action.marks))),
    ]
    controls = []
    if event.bearer and thrown.outcome < Outcome.CLEAN:
        controls = _consequences(event.bearer, hand)
        if hand.aid:
            lines.append(f"{bold(hand.aid.name)} shares the consequences.")
    title = f"{action_title(event.name, hand.attribute)}: {thrown.outcome.label}"
    return Card(title, lines, TONES[thrown.outcome], controls)


def _faces(thrown: Throw) -> str:
    shown = dice(thrown.faces, lambda face: face == thrown.read)
    pressure = f"Pressure {dice(thrown.pressure, CUT_ON.__eq__)}" if thrown.pressure else ""
    unpressed = Outcome.at(thrown.level)
    return dotted(
        f"{shown} (the lower counts)" if thrown.lower else shown,
        pressure,
        f"cut from {unpressed.label}" if unpressed > thrown.outcome else "",
        f"{counted(thrown.surplus, 'six', 'sixes')} to spare" if thrown.surplus else "",
    )


def _consequences(who: Character, hand: Hand) -> list[Button]:
    calls: list[tuple[str, ActionCall]] = [
        ("Harm", HARM(who.id)),
        ("Mark", MARK(who.id, hand.attribute)),
        ("+1 Tension", TENSION(1)),
    ]
    if hand.aid:
        calls.append((f"Harm {hand.aid.name}", HARM(hand.aid.by)))
    return [Button(label, call) for label, call in calls]


@event_card.register
def _shed(event: actions.Shed, table: Table) -> Cards:
    name, left = bold(event.condition), counted(event.left, "die", "dice")
    result = f"{name} has {left} left." if event.left else f"{esc(event.who.name)} sheds {name}."
    faces = dice(event.faces, lambda face: face >= LOST_FROM)
    return Card(lines=[result, dotted(faces, "the Critical took a die" * event.critical)])


@prompt_card.register
def _group(group: groups.Group, table: Table) -> Card:
    *followers, leader = awaited(table, group)
    added = ((group.dice, "d"), (group.pressure, " Pressure"))
    gains = dotted(*(f"+{n}{unit}" for n, unit in added if n))
    controls = [Button("Roll", _take_part(group.id), Style.MAIN)]
    if not followers:
        title = f"{esc(leader.name)}'s roll settles the group challenge"
        return Card(title, [gains], controls=controls)
    lines = [
        f"First to roll: {listed(esc(who.name) for who in followers)}.",
        small(dotted("Each success gives the leader +1d", gains and f"so far {gains}")),
    ]
    card = Card(f"{esc(leader.name)} leads a group challenge", lines, controls=controls)
    return replace(card, ping=ping_for(table, followers))


@view("cy.group")
def _take_part(play: Play, prompt: str) -> Card:
    who = seating.answering(play, play.prompt(prompt, groups.Group).characters)
    buttons = [Button(o.label, o.call) for o in attribute_options(who.sheet_as(Hero))]
    hint = small("Or type it with /contingency roll.")
    return Card(f"What does {esc(who.name)} roll?", [hint], controls=buttons).acting_as(who.id)
