"""“The conflict ends”: the offer, the GM's ruling and the end roll."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Field, Form, Menu, Option, Style, Tone
from bot.cards.goals import open_goals_warning
from bot.cards.markup import bold, dice, dotted, esc, number, quote, small
from bot.cards.render import Cards, event_card, last_card, ping_for, prompt_card
from bot.games.astro_inferno import words
from bot.games.astro_inferno.harm import amount_form, waiting_damage
from bot.games.astro_inferno.words import PLUS
from rules.engine.play import Play
from rules.games.astro_inferno import activation, ending, skills
from rules.games.astro_inferno.activation import Activation
from rules.games.astro_inferno.d20 import HIGHEST_SUCCESS, Outcome, Roll
from rules.games.astro_inferno.ending import PRICE, EndGoal, EndRoll, Situation
from rules.games.astro_inferno.purchase import Ending, Restated
from rules.state.character import Side
from rules.state.table import Table
from rules.text import abridged

BUY_ENDING = Action("astro.end", ending.buy)
RULE = Action("astro.rule", ending.rule)
TAKE_BACK = Action("astro.take-back", ending.take_back)
SETTLE = Action("astro.end-damage", ending.settle_damage)
REGRADE = Action("astro.regrade", ending.regrade)
STRAIN = Action("astro.end-strain", ending.strain)

_CIRCUMSTANCES = (
    "**Advantage:** better placed, helped by the surroundings, flanking, in ambush, on a winning "
    "run, with allies at hand, or the foe distracted, unaware, stunned or hurt.",
    "**Disadvantage:** outnumbered, in agony, off balance, on bad ground, held, cornered, soaked "
    "in blood or terrified.",
)
_ATTEMPTS = {
    "Warfare": "How do you kill them?",
    "Affinity": "How do you make them stop, or give up?",
    "Movement": "How do you capture or disarm them?",
}
_NARRATORS = {
    Outcome.PERFECT: "**{name} narrates** how it ends. The GM steps back.",
    Outcome.SUCCESS: "**The GM narrates** how it ends, following {name}'s attempt.",
    Outcome.FAILURE: "It ends badly. **The GM narrates** the dire consequences for the party.",
    Outcome.BOTCH: "**The GM narrates**, and will make {name} suffer.",
}
_SECRET = "The goal is secret, as an adversary's numbers are."


def offer_lines(table: Table, held: Activation) -> list[str]:
    """What a player should know before they buy it."""
    if not ending.on_offer(table, held):
        return []
    terms = None if ending.is_secret(table) else ending.end_goal(table, held.points)
    offer = ""
    if terms is not None:
        points = held.points - terms.wasted()
        goal = terms.goal() - terms.wasted()
        offer = f"To end it with {points} {PLUS}: {words.odds(goal)}"
    return [offer, _open_goals(table)]


def arithmetic(terms: EndGoal, situation: Situation = Situation.NEITHER) -> str:
    total = words.summed(
        (terms.mortality, "mortality"),
        (terms.damage, "damage"),
        (terms.extra, f"extra {PLUS}"),
        (situation.swing, situation.lower()),
    )
    return f"{total} = goal {number(terms.goal(situation))}"


@view("astro.ending")
def ending_form(play: Play, prompt: str) -> Form:
    _, held = ending.purchasable(play, prompt)
    skill = held.check.aim.skill
    hint = _ATTEMPTS.get(skills.TREE_OF.get(skill, skill), "It follows from your check")
    fields = [Field("attempt", "What do you attempt?", hint=hint)]
    if held.points > PRICE:
        label = f"[+] to spend, from {PRICE} to {held.points}"
        fields.append(Field("points", label, str(held.points), long=False, limit=4))
    return Form("The conflict ends", BUY_ENDING(prompt), fields)


@prompt_card.register
def _ruling_wanted(prompt: Ending, table: Table) -> Card:
    purchase, secret = prompt.purchase, ending.is_secret(table)
    terms = None if secret else ending.end_goal(table, purchase.points)
    waiting = activation.unapplied(table)
    strain = "a feature permits straining" if purchase.may_strain else ""
    skill = f"the check was {purchase.skill}" if purchase.skill else ""
    press = (
        f"The {dice([prompt.die])} already rolled stands"
        if prompt.die
        else "Your press rolls the die"
    )
    lines = [
        f"{quote(purchase.attempt)}\n",
        *([_SECRET] if secret else _goal_lines(terms)),
        small(dotted(f"{purchase.points} {PLUS} spent", skill, strain)),
        f"Damage that lands first: {abridged([*map(waiting_damage, waiting)], 5)}"
        if waiting
        else "",
        _open_goals(table),
    ]
    if secret or terms:
        lines.append(f"\n**GM:** how does {esc(purchase.name)} stand? {press}.")
        lines += map(small, _CIRCUMSTANCES)
    controls: list[Control] = _rulings(prompt, terms)
    if secret:
        controls.append(Button("Odds", secret_odds(prompt.id)))
    if waiting:
        controls.append(Button("Other amount", last_blow_form(prompt.id)))
    controls.append(Button("Take back", TAKE_BACK(prompt.id)))
    return Card(_bought(prompt), lines, Tone.WAIT, controls).narrated(purchase.said)


@event_card.register
def _restated(event: Restated, table: Table) -> Cards:
    card = _ruling_wanted(event.ending, table)
    return replace(card, updates=event.ending.id, log="")


@event_card.register
def _ruled(event: ending.Ruled, table: Table) -> Cards:
    purchase = event.ending.purchase
    outcome = small(f"{purchase.points} {PLUS} · the GM's ruling: {event.ruling}")
    lines = [outcome, quote(purchase.said), quote(purchase.attempt)]
    return Card(_bought(event.ending), lines, updates=event.ending.id, log="", story=purchase.said)


@view("astro.end-amount")
def last_blow_form(play: Play, prompt: str) -> Form:
    blow = ending.last_blow(play, prompt)
    return amount_form(play, blow, SETTLE(prompt, blow))


@view("astro.end-odds")
def secret_odds(play: Play, prompt: str) -> Card:
    asked = play.prompt(prompt, Ending)
    terms = ending.end_goal(play.table, asked.purchase.points)
    return Card("The end roll's goal", _goal_lines(terms), controls=_rulings(asked, terms))


@prompt_card.register
def _end_roll(rolled: EndRoll, table: Table) -> Card:
    purchase, terms, roll = rolled.purchase, rolled.terms, rolled.check.roll
    name = esc(purchase.name)
    result = [words.against(roll), small(arithmetic(terms, rolled.situation))]
    if terms.secret:
        result = [f"{words.face(roll)} against a secret goal", small(f"Ruled: {rolled.situation}")]
    buyer = table.characters.get(purchase.buyer)
    lines = [
        *result,
        small(f"The same die, {rolled.was}") if rolled.was else "",
        words.cost_of_strain(buyer, rolled.check),
        _NARRATORS[roll.outcome].format(name=name),
    ]
    controls: list[Control] = []
    if ending.may_strain(table, rolled):
        controls.append(Button("Strain: 5 off for 1d6 SAN", STRAIN(rolled.id), Style.MAIN))
    controls.append(Menu("GM: regrade the same die", _regrades(rolled)))
    ping = ping_for(table, [buyer] if buyer else [])
    return Card(_verdict(rolled), lines, words.TONES[roll.outcome], controls, ping)


@last_card.register
def _replaced(rolled: EndRoll, table: Table) -> Card | None:
    if all(other.purchase != rolled.purchase for other in table.prompts(EndRoll)):
        return None
    return Card(lines=[small(f"~~{_verdict(rolled)}~~ · replaced below")])


def _verdict(rolled: EndRoll) -> str:
    return f"{esc(rolled.purchase.name)} ends the conflict: {rolled.check.roll.outcome}"


def _bought(prompt: Ending) -> str:
    return f"{esc(prompt.purchase.name)} buys “the conflict ends”"


def _open_goals(table: Table) -> str:
    return open_goals_warning(table, *table.standing(Side.FOE))


def _goal_lines(terms: EndGoal | None) -> list[str]:
    if terms is None:
        return ["No adversary will be left fighting, so any ruling ends it with no roll."]
    lines = [f"**{arithmetic(terms)}**"]
    if terms.rivals:
        lines.append(small(f"{bold(terms.foe)} has the lowest mortality here"))
    if wasted := terms.wasted():
        unless = ", unless at a disadvantage" if not terms.wasted(Situation.DISADVANTAGE) else ""
        lines.append(
            f"⚠️ A roll over {HIGHEST_SUCCESS} always fails: {wasted} {PLUS} wasted{unless}."
        )
    return lines


def _rulings(prompt: Ending, terms: EndGoal | None) -> list[Control]:
    return [
        Button(
            dotted(situation, _prospect(terms.goal(situation), prompt.die) if terms else ""),
            RULE(prompt.id, situation, terms.goal(situation) if terms else None),
            Style.MAIN,
        )
        for situation in Situation
    ]


def _prospect(goal: int, die: int | None) -> str:
    if die is None:
        return words.odds(goal)
    return f"goal {number(goal)}: {Roll(goal=goal, die=die).outcome}"


def _regrades(rolled: EndRoll) -> list[Option]:
    options = []
    for situation in Situation:
        if situation is not rolled.situation:
            roll = rolled.graded(situation)
            about = "" if rolled.terms.secret else _prospect(roll.goal, roll.die)
            options.append(Option(f"{situation} instead", REGRADE(rolled.id, situation), about))
    return options
