"""The card of a check or an attack. It is edited in place as its [+] are spent."""

from collections import Counter
from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Field, Form, Menu, Option, Ping, Style
from bot.cards.markup import action_title, bold, dotted, esc, quote, signed, small
from bot.cards.panels import MY_TURN
from bot.cards.render import Cards, event_card, last_card, ping_for, prompt_card
from bot.games.astro_inferno import words
from bot.games.astro_inferno.ending import ending_form, offer_lines
from bot.games.astro_inferno.harm import damage_buttons, last_blow_warning
from bot.games.astro_inferno.words import PLUS
from rules.engine.play import Play
from rules.games.astro_inferno import actions, activation, checks, ending, facts, spending, state
from rules.games.astro_inferno.activation import Activation, Blow, Buy
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.d20 import Outcome, Roll
from rules.games.astro_inferno.purchase import Ending
from rules.games.astro_inferno.state import PHRASE_LIMIT, FactKind
from rules.state.character import Character
from rules.state.table import Table
from rules.text import overridden

STRAIN = Action("astro.strain", actions.strain)
BUY = Action("astro.buy", spending.purchase)
GIVE_UP = Action("astro.give-up", spending.give_up_damage)

FACT_HINTS = {
    FactKind.ASPECT: "Something that is so for now, such as: off balance",
    FactKind.TRUTH: "Something that becomes true. It cannot end the conflict",
}
_SETBACKS = {
    Outcome.FAILURE: "The GM judges how badly, and sets a negative aspect.",
    Outcome.BOTCH: "The GM sets a negative truth.",
}
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}


def check_card(check: Check, blow: Blow | None = None, *notes: str) -> Card:
    roll = check.roll
    result = f"{roll.outcome}, {roll.points} {PLUS}" if roll.passed else str(roll.outcome)
    title = action_title(check.name, check.aim.skill)
    if blow:
        title = action_title(check.name, blow.weapon.name, words.marks(blow))
    source = words.source(check.aim)
    gain = "+1 skill point" if check.skill_point else ""
    details = dotted(
        source if blow or source != check.aim.skill else "", _points(roll), gain, *notes
    )
    lines = [words.against(roll), small(details) if details else ""]
    return Card(f"{title}: {result}", lines, words.TONES[roll.outcome])


def activation_card(held: Activation, table: Table) -> Card:
    who = table.characters.get(held.characters[0]) if held.characters else None
    card = check_card(held.check, held.blow, _which_check(held), words.lost(held.forfeited))
    lines = [
        *card.lines,
        words.cost_of_strain(who, held.check),
        _damage(held),
        _spending(held),
        _SETBACKS.get(held.check.roll.outcome, ""),
    ]
    controls: list[Control] = [*damage_buttons(held)]
    if who is not None and not held.lapsed:
        lines += offer_lines(table, held)
        if all(bought.purchase.activation != held.id for bought in table.prompts(Ending)):
            controls = [*_buttons(table, who, held), *controls, _shop(table, who, held)]
    if not ending.on_offer(table, held):
        lines.append(last_blow_warning(table, held))
    return replace(card, lines=lines, controls=controls)


@prompt_card.register
def _activation(held: Activation, table: Table) -> Card:
    card = activation_card(held, table).narrated(held.said)
    return replace(card, ping=ping_for(table) if held.unapplied else Ping())


@last_card.register
def _lapsed(held: Activation, table: Table) -> Card:
    card = activation_card(held.evolve(lapsed=True), table)
    return replace(card.narrated(held.said), controls=())


@event_card.register
def _revised(event: activation.Revised, table: Table) -> Cards:
    held = event.activation
    card = activation_card(held, table).narrated(held.said)
    return replace(card, updates=held.id, log=esc(event.news))


@event_card.register
def _checked(event: actions.Checked, table: Table | None) -> Cards:
    return check_card(event.check)


@event_card.register
def _established(event: facts.Established, table: Table) -> Cards:
    fact = event.fact
    what = "an aspect" if fact.kind is FactKind.ASPECT else "a truth"
    title = f"{esc(fact.by)} buys {what}" if fact.by else f"The GM declares {what}"
    return Card(title, [quote(fact.text)], log=f"{title}: {esc(fact.text)}")


@view("astro.fact")
def fact_form(play: Play, prompt: str, kind: FactKind) -> Form:
    _, held = activation.reopened(play, prompt)
    price = state.price(play.table, kind)
    spending.pay(held, kind, price, truth=True)
    field = Field("what", kind.title(), hint=FACT_HINTS[kind], long=False, limit=PHRASE_LIMIT)
    return Form(f"Spend {price} [+]", BUY(prompt, Buy(kind), None), [field])


@view("astro.held")
def held_card(play: Play, prompt: str) -> Card:
    return activation_card(activation.reopened(play, prompt)[1], play.table)


def _points(roll: Roll) -> str:
    if not roll.needs:
        return "a perfect doubles the " + PLUS if roll.die == 1 and roll.points else ""
    return f"rolled {roll.earned} of the {roll.needs} {PLUS} needed"


def _which_check(held: Activation) -> str:
    if held.number == 1:
        return ""
    if held.paid_for:
        return "extra action"
    suffix = "th" if held.number % 100 in (11, 12, 13) else _ORDINALS.get(held.number % 10, "th")
    return f"⚠️ {held.number}{suffix} check this verse"


def _damage(held: Activation) -> str:
    if held.blow and held.blow.given_up:
        return f"Damage given up for 1 {PLUS}"
    if (blow := held.hit) is None:
        return ""
    weapon = blow.weapon
    typed = "" if blow.typed_damage is None else overridden(blow.typed_damage, weapon.dam)
    base = blow.damage - blow.extra_damage
    raised = f"{base} + {blow.extra_damage} bought = " if blow.extra_damage else ""
    applied = "applied" if blow.ruled is None else f"the GM applied {blow.ruled}"
    dealt = raised + bold(f"{blow.damage} damage")
    return dotted(dealt, typed, "" if held.unapplied else applied)


def _spending(held: Activation) -> str:
    if not (held.spent or held.granted or (held.blow and held.blow.given_up)):
        return ""
    prices: Counter[str] = Counter()
    for what, price in held.spent:
        prices[what] += price
    bought = ", ".join(f"{what} {price}" for what, price in prices.items())
    granted = f"{signed(held.granted)} from the GM" if held.granted else ""
    return dotted(f"**{held.points} {PLUS} left**", granted, f"spent: {bought}" if bought else "")


def _buttons(table: Table, who: Character, held: Activation) -> list[Button]:
    buttons = []
    if ending.on_offer(table, held):
        buttons.append(Button("The conflict ends", ending_form(held.id), Style.DANGER))
    if checks.worth_straining(who, held.check):
        gain = "1 more [+]" if held.check.roll.passed else "success"
        buttons.append(Button(f"Strain: {gain} for 1d6 SAN", STRAIN(held.id)))
    tally = state.tally_of(table, who)
    if tally.extra_actions >= tally.checks > 0:
        buttons.append(Button("Act again", MY_TURN().as_(who.id), Style.MAIN))
    return buttons


def _shop(table: Table, who: Character, held: Activation) -> Menu:
    id, after, free = held.id, len(held.spent), held.points - held.reserved
    options = []
    if held.hit and free:
        about = f"1 [+] · makes it {held.hit.damage}, for this verse"
        options.append(Option("More damage", BUY(id, Buy.DAMAGE, after), about))
    if table.conflict and free:
        about = "1 [+] · what is left lapses when you roll it"
        options.append(Option("Extra action", BUY(id, Buy.ACTION, after), about))
    for kind in FactKind:
        if (price := state.price(table, kind)) <= held.points:
            options.append(Option(kind.title(), fact_form(id, kind), f"{price} [+]"))
    if spending.may_give_up(held):
        enough = ", enough to end the conflict" if held.points + 1 == ending.PRICE else ""
        about = f"Gain 1 [+] for an aspect or a truth{enough}"
        options.append(Option("Give up the damage", GIVE_UP(id), about))
    blow = held.hit
    if (
        blow
        and len(blow.marks) < blow.weapon.tgt
        and (price := spending.target_price(blow)) <= free
    ):
        about = f"{price} [+]" if price else "Already paid for: the weapon is Quick"
        options += [
            Option(f"Also hit {foe.name}", BUY(id, Buy.TARGET, after, foe.id), about)
            for foe in table.opponents(who)
            if spending.may_hit_again(foe, blow)
        ]
    return Menu(f"Spend {held.points} [+]" if held.points else "More choices", options)
