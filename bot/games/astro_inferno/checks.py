"""The card of a check or an attack. It is edited in place as its [+] are spent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cards.actions import Action, view
from bot.cards.blocks import Arithmetic, Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style
from bot.cards.drawn_once import Drawn
from bot.cards.forms import Field, Form
from bot.cards.panels import MY_TURN
from bot.cards.phrases import action_title
from bot.cards.render import Cards, event_card, last_card, ping_for, prompt_card
from bot.games.astro_inferno import words
from bot.games.astro_inferno.ending import ending_form, offer_lines
from bot.games.astro_inferno.harm import damage_buttons, last_blow_warning
from rules.engine.play import Play
from rules.frozen import frozen
from rules.games.astro_inferno import actions, activation, checks, ending, facts, spending, state
from rules.games.astro_inferno.activation import Activation, Blow, Buy, Final
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.d20 import Outcome, Roll
from rules.games.astro_inferno.house_rules import ACTION_PRICE
from rules.games.astro_inferno.purchase import Ending
from rules.games.astro_inferno.state import PHRASE_LIMIT, FactKind
from rules.message import CharacterName, Text, _, bold, dotted, joined, signed, spaced
from rules.state.campaign import Campaign
from rules.state.character import Character
from rules.state.formula_rules import Rules, setting
from rules.state.table import Table
from rules.text import overridden

STRAIN = Action("astro.strain", actions.strain)
BUY = Action("astro.buy", spending.purchase)
GIVE_UP = Action("astro.give-up", spending.give_up_damage)

_CARDS = Drawn[Card]()
_ROLLED = Drawn[Card]()
_FACT_HINTS = {
    FactKind.ASPECT: _("Something that is so for now, such as: off balance"),
    FactKind.TRUTH: _("Something that becomes true. It cannot end the conflict"),
}
_SETBACKS = {
    Outcome.FAILURE: _("The GM judges how badly, and sets a negative aspect."),
    Outcome.BOTCH: _("The GM sets a negative truth."),
}


def check_card(check: Check, blow: Blow | None = None, *notes: Text) -> Card:
    roll = check.roll
    result = joined(", ", (roll.outcome, words.plus(roll.points) if roll.passed else ""))
    title = action_title(check.name, check.aim.skill)
    if blow:
        title = action_title(check.name, blow.weapon.name, words.marks(m.name for m in blow.marks))
    source = words.source(check.aim, known="" if blow else check.aim.skill)
    details = dotted(source, _points(roll), words.skill_point(check), *notes)
    lines: list[Block] = [Arithmetic(words.against(roll)), Small(details)]
    return Card(joined(": ", (title, result)), lines, words.TONES[roll.outcome])


@frozen
class _Around:
    """All that a check's card takes from the fight. Most moves leave it, and so the card, alone."""

    in_conflict: bool
    may_spend: bool
    may_end: bool
    may_act_again: bool
    targets: tuple[CharacterName, ...]
    notes: tuple[Text, ...]


def activation_card(held: Activation, table: Table) -> Card:
    who = table.characters.get(held.characters[0]) if held.characters else None
    around, campaign = _around(held, who, table), table.campaign
    documents = [one for one in (held, who, campaign) if one]
    return _CARDS.of(documents, around, partial(_card, held, who, campaign, around))


def _around(held: Activation, who: Character | None, table: Table) -> _Around:
    in_conflict, may_end = table.conflict is not None, ending.on_offer(table, held)
    notes = (*offer_lines(table, held),) if may_end else (last_blow_warning(table, held),)
    if who is None or held.lapsed:
        return _Around(in_conflict, False, may_end, False, (), notes)
    may_spend = all(bought.purchase.activation != held.id for bought in table.prompts(Ending))
    tally, blow = state.tally_of(table, who), held.hit
    again = tally.extra_actions >= tally.checks > 0
    foes = table.opponents(who) if blow and len(blow.marks) < blow.weapon.tgt else ()
    targets = tuple(foe.label for foe in foes if blow and spending.may_hit_again(foe, blow))
    return _Around(in_conflict, may_spend, may_end, again, targets, notes)


def _card(held: Activation, who: Character | None, campaign: Campaign, around: _Around) -> Card:
    rolled = _as_rolled(held, who, campaign)
    lines: list[Block] = [
        *rolled.lines,
        Arithmetic(_damage(held)),
        _spending(held),
        _SETBACKS.get(held.check.roll.outcome, ""),
        *around.notes,
    ]
    controls: list[Control] = [*damage_buttons(held)]
    if who and around.may_spend:
        buttons = _buttons(held, who, around, rolled.controls)
        controls = [*buttons, *controls, _shop(held, campaign.house_rules, around)]
    return Card(rolled.title, lines, rolled.tone, controls, updates=held.id)


def _as_rolled(held: Activation, who: Character | None, campaign: Campaign) -> Card:
    """The part that outlasts spending and lapsing, with the offer to strain."""

    def draw() -> Card:
        check, rules = held.check, campaign.house_rules
        card = check_card(check, held.blow, _which_check(held), activation.forfeit(held.forfeited))
        lines = [*card.lines, Arithmetic(words.cost_of_strain(who, check))]
        controls = []
        if who and checks.worth_straining(rules, who, check):
            controls.append(Button(words.strain_offer(rules, who, check.roll), STRAIN(held.id)))
        return Card(card.title, lines, card.tone, controls)

    documents = [one for one in (held.check, held.blow, who, campaign) if one]
    return _ROLLED.of(documents, (held.id, held.number, held.paid_for, held.forfeited), draw)


@prompt_card.register
def _activation(held: Activation, table: Table) -> Card:
    card = activation_card(held, table).narrated(held.said)
    return replace(card, ping=ping_for(table)) if held.unapplied else card


@last_card.register
def _lapsed(held: Activation, table: Table) -> Card:
    card = activation_card(held.evolve(lapsed=True), table).narrated(held.said)
    return card.without_controls() if card.controls else card


@event_card.register
def _revised(event: activation.Revised, table: Table) -> Cards:
    held = event.activation
    card = activation_card(held, table).narrated(held.said)
    return replace(card, log=event.news)


@event_card.register
def _checked(event: actions.Checked, table: Table | None) -> Cards:
    return check_card(event.check)


@event_card.register
def _established(event: facts.Established, table: Table) -> Cards:
    fact = event.fact
    if fact.kind is FactKind.ASPECT:
        title = (
            _("{who} buys an aspect", who=fact.by) if fact.by else _("The GM declares an aspect")
        )
    else:
        title = _("{who} buys a truth", who=fact.by) if fact.by else _("The GM declares a truth")
    return words.announcement(title, fact.text)


def fact_field(key: str, kind: FactKind) -> Field:
    return Field(key, kind, hint=_FACT_HINTS[kind], long=False, limit=PHRASE_LIMIT)


@view("astro.fact")
def fact_form(play: Play, prompt: str, kind: FactKind) -> Form:
    held, buy = activation.reopened(play, prompt)[1], Buy[kind.name]
    price = state.price(play.table.rules, kind)
    spending.pay(held, buy, price, truth=True)
    title = _("Spend {points} [+]", points=price)
    return Form(title, BUY(prompt, buy, None), [fact_field("what", kind)])


@view("astro.held")
def held_card(play: Play, prompt: str) -> Card:
    return replace(activation_card(activation.reopened(play, prompt)[1], play.table), updates="")


def _points(roll: Roll) -> Text:
    if not roll.needs:
        return _("a perfect doubles the [+]") if roll.die == 1 and roll.points else ""
    return _("rolled {earned} of the {needs} [+] needed", earned=roll.earned, needs=roll.needs)


def _which_check(held: Activation) -> Text:
    if held.number == 1:
        return ""
    return (
        _("extra action")
        if held.paid_for
        else _("⚠️ check {number} of this verse", number=held.number)
    )


def _damage(held: Activation) -> Text:
    if held.blow and held.blow.given_up:
        return _("Damage given up for 1 [+]")
    if (blow := held.hit) is None:
        return ""
    typed = "" if blow.typed_damage is None else overridden(blow.typed_damage, blow.weapon.dam)
    total: Text = bold(_("{damage} damage", damage=blow.damage))
    if extra := blow.extra_damage:
        total = _(
            "{base} + {extra} bought = {total}", base=blow.damage - extra, extra=extra, total=total
        )
    applied = (
        _("applied") if blow.ruled is None else _("the GM applied {damage}", damage=blow.ruled)
    )
    return dotted(total, typed, "" if held.unapplied else applied)


def _spending(held: Activation) -> Text:
    if not (held.spent or held.granted or (held.blow and held.blow.given_up)):
        return ""
    prices: Counter[Buy | Final] = Counter()
    for what, price in held.spent:
        prices[what] += price
    bought = joined(", ", (spaced(what, price) for what, price in prices.items()))
    return dotted(
        bold(_("{points} [+] left", points=held.points)),
        _("{change} from the GM", change=signed(held.granted)) if held.granted else "",
        _("spent: {bought}", bought=bought) if bought else "",
    )


def _buttons(
    held: Activation, who: Character, around: _Around, strain: Sequence[Control]
) -> list[Control]:
    buttons = [*strain]
    if around.may_end:
        buttons.insert(0, Button(_("The conflict ends"), ending_form(held.id), Style.DANGER))
    if around.may_act_again:
        buttons.append(Button(_("Act again"), MY_TURN().as_(who.id), Style.MAIN))
    return buttons


def _shop(held: Activation, rules: Rules, around: _Around) -> Menu:
    id, after, points, blow = held.id, len(held.spent), held.points, held.hit
    free = points - held.reserved
    options = []
    about: Text
    if blow and free:
        about = _("1 [+] · makes it {damage}, for this verse", damage=blow.damage)
        options.append(Option(_("More damage"), BUY(id, Buy.DAMAGE, after), about))
    if around.in_conflict and free >= (price := int(setting(rules, ACTION_PRICE))):
        about = dotted(words.plus(price), _("what is left lapses when you roll it"))
        options.append(Option(_("Extra action"), BUY(id, Buy.ACTION, after), about))
    for kind in FactKind:
        if (price := state.price(rules, kind)) <= points:
            options.append(Option(kind, fact_form(id, kind), words.plus(price)))
    if spending.may_give_up(held):
        about = _("Gain 1 [+] for an aspect or a truth")
        if points + 1 == ending.PRICE:
            about = _("Gain 1 [+] for an aspect or a truth, enough to end the conflict")
        options.append(Option(_("Give up the damage"), GIVE_UP(id), about))
    if blow and around.targets and (price := spending.target_price(blow)) <= free:
        about = words.plus(price) if price else _("Already paid for: the weapon is Quick")
        options += [
            Option(_("Also hit {foe}", foe=foe), BUY(id, Buy.TARGET, after, foe.character), about)
            for foe in around.targets
        ]
    return Menu(_("Spend {points} [+]", points=points) if points else _("More choices"), options)
