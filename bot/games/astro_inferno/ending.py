"""“The conflict ends”: the offer, the GM's ruling and the end roll."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Heading, Quote, Small
from bot.cards.card import Button, Card, Control, Kind, Menu, Option, Style, Tone
from bot.cards.forms import Field, Form
from bot.cards.goals import open_goals_warning
from bot.cards.render import Cards, event_card, last_card, ping_for, prompt_card
from bot.games.astro_inferno import words
from bot.games.astro_inferno.harm import amount_form, waiting_damage
from rules.engine.play import Play
from rules.games.astro_inferno import activation, checks, ending, skills
from rules.games.astro_inferno.activation import Activation
from rules.games.astro_inferno.d20 import HIGHEST_SUCCESS, Outcome, Roll
from rules.games.astro_inferno.ending import PRICE, EndGoal, EndRoll, Situation
from rules.games.astro_inferno.purchase import Ending, Restated
from rules.message import Die, Text, _, abridged, bold, dotted, spaced, struck
from rules.state.character import Side
from rules.state.table import Table

BUY_ENDING = Action("astro.end", ending.buy)
RULE = Action("astro.rule", ending.rule)
TAKE_BACK = Action("astro.take-back", ending.take_back)
SETTLE = Action("astro.end-damage", ending.settle_damage)
REGRADE = Action("astro.regrade", ending.regrade)
STRAIN = Action("astro.end-strain", ending.strain)

_CIRCUMSTANCES = (
    _(
        "**Advantage:** better placed, helped by the surroundings, flanking, in ambush, on a "
        "winning run, with allies at hand, or the foe distracted, unaware, stunned or hurt."
    ),
    _(
        "**Disadvantage:** outnumbered, in agony, off balance, on bad ground, held, cornered, "
        "soaked in blood or terrified."
    ),
)
_ATTEMPTS = {
    "Warfare": _("How do you kill them?"),
    "Affinity": _("How do you make them stop, or give up?"),
    "Movement": _("How do you capture or disarm them?"),
}
_SECRET = _("The goal is secret, as an adversary's numbers are.")


def offer_lines(table: Table, held: Activation) -> list[Text]:
    """What a player should know before they buy it."""
    terms = None if ending.is_secret(table) else ending.end_goal(table, held.points)
    offer: Text = ""
    if terms is not None:
        points = held.points - terms.wasted()
        odds = words.odds(terms.goal() - terms.wasted())
        offer = _("To end it with {points} [+]: {odds}", points=points, odds=odds)
    return [offer, _open_goals(table)]


def arithmetic(terms: EndGoal, situation: Situation = Situation.NEITHER) -> Text:
    total = words.summed(
        (terms.mortality, _("mortality")),
        (terms.damage, _("damage")),
        (terms.extra, _("extra [+]")),
        (situation.swing, _("advantage") if situation.swing > 0 else _("disadvantage")),
    )
    return _("{sum} = goal {goal}", sum=total, goal=terms.goal(situation))


@view("astro.ending")
def ending_form(play: Play, prompt: str) -> Form:
    held = ending.purchasable(play, prompt)[1]
    skill = held.check.aim.skill
    hint = _ATTEMPTS.get(skills.TREE_OF.get(skill, skill), _("It follows from your check"))
    fields = [Field("attempt", _("What do you attempt?"), hint=hint)]
    if held.points > PRICE:
        label = _("[+] to spend, from {price} to {points}", price=PRICE, points=held.points)
        fields.append(Field("points", label, str(held.points), long=False, limit=4))
    return Form(_("The conflict ends"), BUY_ENDING(prompt), fields)


@prompt_card.register
def _ruling_wanted(prompt: Ending, table: Table) -> Card:
    purchase, secret = prompt.purchase, ending.is_secret(table)
    terms = None if secret else ending.end_goal(table, purchase.points)
    waiting = activation.unapplied(table)
    strain = _("a feature permits straining") if purchase.may_strain else ""
    skill = _("the check was {skill}", skill=purchase.skill) if purchase.skill else ""
    press = _("Your press rolls the die.")
    if prompt.die:
        press = _("The {die} already rolled stands.", die=Die(20, prompt.die))
    hits = abridged([waiting_damage(table, held) for held in waiting], 5)
    lines: list[Block] = [
        Quote(purchase.attempt),
        *([_SECRET] if secret else _goal_lines(terms)),
        Small(dotted(_("{points} [+] spent", points=purchase.points), skill, strain)),
        _("Damage that lands first: {hits}", hits=hits) if waiting else "",
        _open_goals(table),
    ]
    if secret or terms:
        lines.append(spaced(_("**GM:** how does {name} stand?", name=purchase.name), press))
        lines += map(Small, _CIRCUMSTANCES)
    controls: list[Control] = _rulings(prompt, terms)
    if secret:
        controls.append(Button(_("Odds"), secret_odds(prompt.id)))
    if waiting:
        controls.append(Button(_("Other amount"), last_blow_form(prompt.id)))
    controls.append(Button(_("Take back"), TAKE_BACK(prompt.id)))
    return Card(_bought(prompt), lines, Tone.WAIT, controls).narrated(purchase.said)


@event_card.register
def _restated(event: Restated, table: Table) -> Cards:
    card = _ruling_wanted(event.ending, table)
    return replace(card, updates=event.ending.id, log="")


@event_card.register
def _ruled(event: ending.Ruled, table: Table) -> Cards:
    purchase = event.ending.purchase
    ruling = _("the GM's ruling: {ruling}", ruling=event.ruling or _("taken back"))
    outcome = Small(dotted(words.plus(purchase.points), ruling))
    lines: list[Block] = [outcome, Quote(purchase.said), Quote(purchase.attempt)]
    return Card(_bought(event.ending), lines, updates=event.ending.id, log="", story=purchase.said)


@view("astro.end-amount")
def last_blow_form(play: Play, prompt: str) -> Form:
    blow = ending.last_blow(play, prompt)
    return amount_form(play, blow, SETTLE(prompt, blow))


@view("astro.end-odds")
def secret_odds(play: Play, prompt: str) -> Card:
    asked = play.prompt(prompt, Ending)
    terms = ending.end_goal(play.table, asked.purchase.points)
    return Card(_("The end roll's goal"), _goal_lines(terms), controls=_rulings(asked, terms))


@prompt_card.register
def _end_roll(rolled: EndRoll, table: Table) -> Card:
    purchase, terms, roll = rolled.purchase, rolled.terms, rolled.check.roll
    thrown, workings = words.against(roll), arithmetic(terms, rolled.situation)
    if terms.secret:
        thrown = _("{die} against a secret goal", die=words.face(roll))
        workings = _("Ruled: {situation}", situation=rolled.situation)
    buyer = table.characters.get(purchase.buyer)
    lines: list[Block] = [
        Heading(thrown),
        _narrator(roll.outcome, purchase.name),
        Arithmetic(words.cost_of_strain(buyer, rolled.check)),
        Small(workings),
        Small(rolled.was),
    ]
    controls: list[Control] = []
    if buyer and ending.may_strain(table, rolled):
        relief = checks.strain_relief(table.rules, buyer).notation
        cost = checks.strain_cost(table.rules, buyer).notation
        label = _("Strain: {relief} off for {cost} SAN", relief=relief, cost=cost)
        controls.append(Button(label, STRAIN(rolled.id), Style.MAIN))
    controls.append(Menu(_("GM: regrade the same die"), _regrades(rolled)))
    ping = ping_for(table, [buyer] if buyer else [])
    return Card(
        _verdict(rolled), lines, words.TONES[roll.outcome], controls, ping, kind=Kind.REVEAL
    )


@last_card.register
def _replaced(rolled: EndRoll, table: Table) -> Card | None:
    if all(other.purchase != rolled.purchase for other in table.prompts(EndRoll)):
        return None
    return Card(lines=[Small(dotted(struck(_verdict(rolled)), _("replaced below")))])


def _narrator(outcome: Outcome, who: Text) -> Text:
    return {
        Outcome.PERFECT: _("{who} narrates how it ends. The GM steps back.", who=bold(who)),
        Outcome.SUCCESS: _("**The GM narrates** how it ends, following {who}'s attempt.", who=who),
        Outcome.FAILURE: _(
            "It ends badly. **The GM narrates** the dire consequences for the party."
        ),
        Outcome.BOTCH: _("**The GM narrates**, and will make {who} suffer.", who=who),
    }[outcome]


def _verdict(rolled: EndRoll) -> Text:
    return _(
        "{name} ends the conflict: {outcome}",
        name=rolled.purchase.name,
        outcome=rolled.check.roll.outcome,
    )


def _bought(prompt: Ending) -> Text:
    return _("{name} buys “the conflict ends”", name=prompt.purchase.name)


def _open_goals(table: Table) -> Text:
    return open_goals_warning(table, *table.standing(Side.FOE))


def _goal_lines(terms: EndGoal | None) -> list[Block]:
    if terms is None:
        return [_("No adversary will be left fighting, so any ruling ends it with no roll.")]
    lines: list[Block] = [Arithmetic(bold(arithmetic(terms)))]
    if terms.rivals:
        lines.append(Small(_("{foe} has the lowest mortality here", foe=bold(terms.foe))))
    if wasted := terms.wasted():
        lines.append(
            _(
                "⚠️ A roll over {highest} always fails: {wasted} [+] wasted.",
                highest=HIGHEST_SUCCESS,
                wasted=wasted,
            )
            if terms.wasted(Situation.DISADVANTAGE)
            else _(
                "⚠️ A roll over {highest} always fails: {wasted} [+] wasted, unless at a "
                "disadvantage.",
                highest=HIGHEST_SUCCESS,
                wasted=wasted,
            )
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


def _prospect(goal: int, die: int | None) -> Text:
    if die is None:
        return words.odds(goal)
    return _("goal {goal}: {outcome}", goal=goal, outcome=Roll(goal=goal, die=die).outcome)


def _regrades(rolled: EndRoll) -> list[Option]:
    options = []
    for situation in Situation:
        if situation is not rolled.situation:
            roll = rolled.graded(situation)
            about = "" if rolled.terms.secret else _prospect(roll.goal, roll.die)
            options.append(
                Option(
                    _("{situation} instead", situation=situation),
                    REGRADE(rolled.id, situation),
                    about,
                )
            )
    return options
