"""What an action came to, and what may follow it."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, buttons_first
from bot.cards.following import open_cards
from bot.cards.panels import TURN_OF, result_key, turn_controls
from bot.cards.phrases import action_title
from bot.cards.render import Cards, event_card
from bot.games.anima_prime.choosing import choose
from bot.games.anima_prime.words import arithmetic, dice_of, n_tokens, n_wounds, now, pools
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, loose, maneuvers, rolls, tokens
from rules.games.anima_prime.arithmetic import AWESOME, MOST_KEPT, usual_keep
from rules.games.anima_prime.fray import Haul, effort, fray
from rules.games.anima_prime.loose import n_successes
from rules.games.anima_prime.orders import Order, Roll
from rules.games.anima_prime.parts import CHARGE_CAP, Deed
from rules.games.anima_prime.sheet import sheet_of
from rules.games.anima_prime.tokens import Spend
from rules.message import Text, _, bold, dotted, joined, listed, ngettext
from rules.state.character import Character
from rules.state.table import Table

SPEND = Action("anima.token", tokens.spend)
KEEP = Action("anima.keep", maneuvers.keep)
SHARE = Action("anima.share", maneuvers.share)

_MOST_PASSES = 75
"""Past that, the giver is picked first."""


def one_more_action(table: Table, who: Character) -> list[Control]:
    sheet = sheet_of(who)
    if sheet.tokens < tokens.ACTION_COST or sheet.defeated or not effort(table, who).spent:
        return []
    return [
        Button(dotted(Spend.ACTION, n_tokens(tokens.ACTION_COST)), SPEND(Spend.ACTION).as_(who.id))
    ]


def open_results(table: Table) -> dict[str, list[Control]]:
    """What the public card of each one's latest action offers now.

    One with nothing is over, unless an undo may yet bring back its `One more action`.
    """
    efforts, found = fray(table).efforts, {}
    for who in table.combatants():
        if (so_far := efforts.get(who.id)) and so_far.actions:
            own = [] if who.veiled else _own_steps(table, who, so_far.haul)
            if (steps := own + turn_controls(table, who)) or so_far.extra_actions:
                found[result_key(table, who)] = buttons_first(steps)
    return found


def _with_next_steps(card: Card, table: Table, who: Character) -> Card:
    key = result_key(table, who)
    steps = open_cards(table).get(key)
    return replace(card, controls=steps.controls, offers=key) if steps else card


def _own_steps(table: Table, who: Character, haul: Haul | None) -> list[Control]:
    controls: list[Control] = []
    if haul and len(haul.ways) > 1:
        controls += [
            Button(_("Keep {dice}", dice=_kept(*way)), KEEP(haul.id, way[1])) for way in haul.ways
        ]
    if haul and haul.team:
        controls += _team(table, haul.team).controls
    return [*controls, *one_more_action(table, who)]


def _told(table: Table, who: Character, card: Card, in_public: Card) -> Cards:
    """Adds the actor's pools and next steps. A secret foe's card is for the GM alone."""
    who = now(table, who)
    card = replace(card, lines=[*card.lines, Small(pools(who))])
    if who.veiled:
        own = replace(card, controls=_own_steps(table, who, effort(table, who).haul), private=True)
        return [own, _with_next_steps(in_public, table, who)]
    return _with_next_steps(card, table, who)


def _kept(strike: int, charge: int) -> Text:
    gains = (
        _("{count} strike", count=strike) if strike else "",
        _("{count} charge", count=charge) if charge else "",
    )
    return listed(gains) or _("nothing")


def _earned(count: int) -> Text:
    if count < AWESOME:
        return ""
    return ngettext(
        "{count} success earns an **Awesome Token**.",
        "{count} successes earn an **Awesome Token**.",
        count,
    )


def _maneuver_tone(successes: int) -> Tone:
    return Tone.GREAT if successes >= AWESOME else Tone.GOOD if successes else Tone.BAD


@event_card.register
def _maneuvered(event: maneuvers.Maneuvered, table: Table) -> Cards:
    who, roll, haul = event.who, event.roll, event.haul
    hits, lost = roll.successes, haul.charge - haul.banked
    lines: list[Block] = [
        dice_of(roll),
        arithmetic(roll),
        _earned(hits),
        "" if hits else _("The action dice go back."),
        _("The Charge Pool is full: {count} lost.", count=lost) if lost > 0 else "",
    ]
    if haul.team:
        lines += _team(table, haul.team).lines
    title = action_title(who, roll.deed)
    gains = joined(": ", (title, _kept(haul.strike, haul.charge)))
    card = Card(gains, lines, _maneuver_tone(hits))
    return _told(table, who, card, Card(title, tone=Tone.ROLL))


def _team(table: Table, led_by: str | None) -> Card:
    """A combined maneuver as it stands."""
    team = maneuvers.team(table, led_by)
    shares = [
        _("{who} holds {dice}", who=bold(who), dice=_kept(haul.strike, haul.charge))
        for who, haul in team
    ]
    controls: list[Control] = []
    if fray(table).team == led_by:
        join = choose(Order(Deed.MANEUVER, combined=True))
        controls.append(Button(_("Combine"), join, Style.MAIN))
    passes = [option for giver in team for taker in team for option in _passes(giver, taker)]
    if len(passes) > _MOST_PASSES:
        passes = [
            Option(_("From {who}…", who=who), passes_from(led_by, who.id)) for who, _haul in team
        ]
    controls.append(Menu(_("Pass a die"), passes))
    return Card(lines=[Small(_("Combined maneuver")), *shares], controls=controls)


@view("anima.passes")
def passes_from(play: Play, led_by: str | None, who: str) -> Card:
    team = maneuvers.team(play.table, led_by)
    givers = [giver for giver in team if giver[0].id == who]
    passes = [option for giver in givers for taker in team for option in _passes(giver, taker)]
    if not passes:
        raise RuleError(_("They have no die that can be passed."))
    return Card(_("Pass a die"), controls=[Menu(_("To whom?"), passes)])


def _passes(giver: tuple[Character, Haul], taker: tuple[Character, Haul]) -> list[Option]:
    (who, haul), (to, theirs) = giver, taker
    if who.id == to.id or theirs.strike + theirs.charge >= MOST_KEPT:
        return []
    dice = (
        (haul.strike, _("Strike die: {who} → {to}", who=who, to=to), False),
        (haul.charge, _("Charge die: {who} → {to}", who=who, to=to), True),
    )
    return [Option(label, SHARE(haul.id, to.id, charge)) for held, label, charge in dice if held]


@event_card.register
def _shared(event: maneuvers.Shared, table: Table) -> Cards:
    giver, taker, haul = event.giver, event.taker, effort(table, event.giver).haul
    if event.charge:
        title = _("{giver} passes {taker} a charge die", giver=giver, taker=taker)
    else:
        title = _("{giver} passes {taker} a strike die", giver=giver, taker=taker)
    lines = _team(table, haul.team if haul else None).lines
    return _with_next_steps(Card(title, lines), table, giver)


@event_card.register
def _struck(event: rolls.Struck, table: Table) -> Cards:
    who, roll, hits = event.who, event.roll, event.hits
    landed = any(hit.wounds for hit in hits)
    title = action_title(who, roll.deed, dotted(*map(_verdict, hits)) or _("no target left"))
    successes = n_successes(roll.successes)
    defenses = listed(
        _("a secret defense") if hit.target.veiled else _("defense {defense}", defense=hit.defense)
        for hit in hits
    )
    lines: list[Block] = [
        dice_of(roll),
        _("{successes} against {defenses}.", successes=successes, defenses=defenses)
        if hits
        else _("{successes}.", successes=successes),
        arithmetic(roll),
        "" if landed else _refunded(table, roll),
    ]
    tone = Tone.GOOD if landed else Tone.BAD
    return _told(table, who, Card(title, lines, tone), Card(title, tone=tone))


def _refunded(table: Table, roll: Roll) -> Text:
    if (back := rolls.refund(table, roll)) == roll.spent:
        return _("The strike dice go back.")
    some = ngettext("{count} strike die goes back.", "{count} strike dice go back.", back)
    return some if back else _("The strike dice are lost.")


def _verdict(hit: rolls.Hit) -> Text:
    harm = _("hit") if hit.target.veiled else n_wounds(hit.wounds)
    return joined(": ", (hit.target, harm if hit.wounds else _("miss")))


@event_card.register
def _attempted(event: rolls.Attempted, table: Table) -> Cards:
    who, roll, goal = event.who, event.roll, event.goal
    result = _("success") if event.achieved else _("failure")
    title = joined(": ", (action_title(who, target=goal.title), result))
    lines: list[Block] = [
        dice_of(roll),
        _(
            "{successes}; it needs {need}.",
            successes=n_successes(roll.successes),
            need=goal.difficulty + 1,
        ),
        arithmetic(roll),
        "" if event.achieved else _refunded(table, roll),
    ]
    tone = Tone.GOOD if event.achieved else Tone.BAD
    return _told(table, who, Card(title, lines, tone), Card(title, tone=tone))


@event_card.register
def _acted(event: actions.Acted, table: Table) -> Cards:
    title = action_title(event.who, event.deed)
    card = Card(title, [dotted(event.detail, event.remark)])
    return _told(table, event.who, card, Card(title))


@event_card.register
def _action_bought(event: tokens.ActionBought, table: Table) -> Cards:
    return Card(
        action_title(event.who, Spend.ACTION),
        [Small(_("Paid 1 token. Anything but a maneuver, before this round ends."))],
        controls=[Button(_("My turn"), TURN_OF(event.who.id), Style.MAIN)],
    )


@event_card.register
def _rolled_loose(event: loose.RolledLoose, table: Table | None) -> Cards:
    roll, count = event.roll, event.roll.successes
    result, tone = n_successes(count), Tone.ROLL
    verdict: Text = ""
    if roll.deed is Deed.MANEUVER:
        result = _kept(*usual_keep(roll.faces, CHARGE_CAP))
        verdict, tone = _earned(count), _maneuver_tone(count)
    elif event.defense is not None:
        verdict = _(
            "{successes} against defense {defense}.", successes=result, defense=event.defense
        )
        result, tone = (
            (n_wounds(event.wounds), Tone.GOOD) if event.wounds else (_("miss"), Tone.BAD)
        )
    alone = Small(_("A roll on its own: no pool changes."))
    title = joined(": ", (action_title(event.name, roll.deed), result))
    return Card(title, [dice_of(roll), verdict, arithmetic(roll), alone], tone)
