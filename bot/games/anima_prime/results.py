"""What an action came to, and what may follow it."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, buttons_first
from bot.cards.markup import action_title, bold, dotted, esc, small
from bot.cards.panels import TURN_OF, result_key, turn_controls
from bot.cards.render import Cards, event_card
from bot.games.anima_prime.choosing import choose
from bot.games.anima_prime.words import arithmetic, faces, n_successes, now, pools
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, loose, maneuvers, rolls, tokens
from rules.games.anima_prime.arithmetic import AWESOME, MOST_KEPT, usual_keep
from rules.games.anima_prime.fray import Haul, effort, fray
from rules.games.anima_prime.orders import Order
from rules.games.anima_prime.parts import CHARGE_CAP, Deed
from rules.games.anima_prime.sheet import sheet_of
from rules.games.anima_prime.tokens import Spend
from rules.state.character import Character
from rules.state.table import Table
from rules.text import counted, listed

SPEND = Action("anima.token", tokens.spend)
KEEP = Action("anima.keep", maneuvers.keep)
SHARE = Action("anima.share", maneuvers.share)

_MOST_PASSES = 75
"""Past that, the giver is picked first."""


def one_more_action(table: Table, who: Character) -> list[Control]:
    sheet = sheet_of(who)
    if sheet.defeated or sheet.tokens < tokens.ACTION_COST or not effort(table, who).spent:
        return []
    return [Button(f"{Spend.ACTION} · 1 token", SPEND(Spend.ACTION).as_(who.id))]


def next_steps(table: Table, who: Character) -> list[Control]:
    """What the public card of their latest action offers now."""
    own = [] if who.veiled else _own_steps(table, who)
    return buttons_first([*own, *turn_controls(table, who)])


def _own_steps(table: Table, who: Character) -> list[Control]:
    controls: list[Control] = []
    if haul := effort(table, who).haul:
        ways = haul.ways if len(haul.ways) > 1 else ()
        controls += [Button(f"Keep {_kept(*way)}", KEEP(haul.id, way[1])) for way in ways]
        controls += _team(table, haul.team).controls if haul.team else ()
    return [*controls, *one_more_action(table, who)]


def _told(table: Table, who: Character, card: Card, in_public: Card) -> Cards:
    """Adds the actor's pools and next steps. A secret foe's card is for the GM alone."""
    who = now(table, who)
    card = replace(card, lines=[*card.lines, small(pools(who))])
    steps, key = next_steps(table, who), result_key(table, who)
    if who.veiled:
        own = replace(card, controls=_own_steps(table, who), private=True)
        return [own, replace(in_public, controls=steps, offers=key)]
    return replace(card, controls=steps, offers=key)


def _kept(strike: int, charge: int) -> str:
    gains = [f"{count} {pool}" for count, pool in ((strike, "strike"), (charge, "charge")) if count]
    return listed(gains) or "nothing"


def _maneuver_tone(successes: int) -> Tone:
    return Tone.GREAT if successes >= AWESOME else Tone.GOOD if successes else Tone.BAD


@event_card.register
def _maneuvered(event: maneuvers.Maneuvered, table: Table) -> Cards:
    who, roll, haul = event.who, event.roll, event.haul
    lines = [
        faces(roll),
        arithmetic(roll),
        f"{roll.successes} successes earn an **Awesome Token**." * (roll.successes >= AWESOME),
        "The action dice go back." * (not roll.successes),
        f"The Charge Pool is full: {haul.charge - haul.banked} lost." * (haul.banked < haul.charge),
    ]
    if haul.team:
        lines += _team(table, haul.team).lines
    title = action_title(who.name, "Maneuver")
    gains = f"{title}: {_kept(haul.strike, haul.charge)}"
    card = Card(gains, lines, _maneuver_tone(roll.successes))
    return _told(table, who, card, Card(title, tone=Tone.ROLL))


def _team(table: Table, led_by: str | None) -> Card:
    """A combined maneuver as it stands."""
    team = maneuvers.team(table, led_by)
    shares = [f"{bold(who.name)} holds {_kept(haul.strike, haul.charge)}" for who, haul in team]
    controls: list[Control] = []
    if fray(table).team == led_by:
        join = choose(Order(Deed.MANEUVER, combined=True))
        controls.append(Button("Combine", join, Style.MAIN))
    passes = [option for giver in team for taker in team for option in _passes(giver, taker)]
    if len(passes) > _MOST_PASSES:
        passes = [Option(f"From {who.name}…", passes_from(led_by, who.id)) for who, _ in team]
    controls.append(Menu("Pass a die", passes))
    return Card(lines=[small("Combined maneuver"), *shares], controls=controls)


@view("anima.passes")
def passes_from(play: Play, led_by: str | None, who: str) -> Card:
    team = maneuvers.team(play.table, led_by)
    givers = [giver for giver in team if giver[0].id == who]
    passes = [option for giver in givers for taker in team for option in _passes(giver, taker)]
    if not passes:
        raise RuleError("They have no die that can be passed.")
    return Card("Pass a die", controls=[Menu("To whom?", passes)])


def _passes(giver: tuple[Character, Haul], taker: tuple[Character, Haul]) -> list[Option]:
    (who, haul), (to, theirs) = giver, taker
    if who.id == to.id or theirs.strike + theirs.charge >= MOST_KEPT:
        return []
    return [
        Option(f"{pool.title()} die: {who.name} → {to.name}", SHARE(haul.id, to.id, is_charge))
        for pool, is_charge in (("strike", False), ("charge", True))
        if getattr(haul, pool)
    ]


@event_card.register
def _shared(event: maneuvers.Shared, table: Table) -> Cards:
    haul = effort(table, event.giver).haul
    title = f"{esc(event.giver.name)} passes {esc(event.taker.name)} a {event.pool} die"
    card, who = _team(table, haul.team if haul else None), now(table, event.giver)
    return replace(
        card, title=title, controls=next_steps(table, who), offers=result_key(table, who)
    )


@event_card.register
def _struck(event: rolls.Struck, table: Table) -> Cards:
    who, roll, hits = event.who, event.roll, event.hits
    landed = any(hit.wounds for hit in hits)
    verdicts = dotted(*map(_verdict, hits)) or "no target left"
    title = f"{action_title(who.name, 'Strike')} → {verdicts}"
    against = listed(
        "a secret defense" if h.target.veiled else f"defense {h.defense}" for h in hits
    )
    lines = [
        faces(roll),
        n_successes(roll.successes) + (f" against {against}." if hits else "."),
        arithmetic(roll),
        "The strike dice go back." * (not landed),
    ]
    tone = Tone.GOOD if landed else Tone.BAD
    return _told(table, who, Card(title, lines, tone), Card(title, tone=tone))


def _verdict(hit: rolls.Hit) -> str:
    name = esc(hit.target.name)
    if not hit.wounds:
        return f"{name}: miss"
    return f"{name}: {'hit' if hit.target.veiled else counted(hit.wounds, 'wound')}"


@event_card.register
def _attempted(event: rolls.Attempted, table: Table) -> Cards:
    who, roll, goal = event.who, event.roll, event.goal
    result = "success" if event.achieved else "failure"
    title = f"{action_title(who.name, target=goal.title)}: {result}"
    lines = [
        faces(roll),
        f"{n_successes(roll.successes)}; it needs {goal.difficulty + 1}.",
        arithmetic(roll),
        "The strike dice go back." * (not event.achieved),
    ]
    tone = Tone.GOOD if event.achieved else Tone.BAD
    return _told(table, who, Card(title, lines, tone), Card(title, tone=tone))


@event_card.register
def _acted(event: actions.Acted, table: Table) -> Cards:
    title = action_title(event.who.name, event.deed)
    card = Card(title, [dotted(esc(event.detail), esc(event.remark))])
    return _told(table, event.who, card, Card(title))


@event_card.register
def _action_bought(event: tokens.ActionBought, table: Table) -> Cards:
    return Card(
        action_title(event.who.name, "One more action"),
        [small("Paid 1 token. Anything but a maneuver, before this round ends.")],
        controls=[Button("My turn", TURN_OF(event.who.id), Style.MAIN)],
    )


@event_card.register
def _rolled_loose(event: loose.RolledLoose, table: Table | None) -> Cards:
    roll, count = event.roll, event.roll.successes
    title = action_title(event.name, "Maneuver" if roll.deed is Deed.MANEUVER else "Strike")
    lines = [faces(roll), arithmetic(roll), small("A roll on its own: no pool changes.")]
    if roll.deed is Deed.MANEUVER:
        gains = _kept(*usual_keep(roll.faces, CHARGE_CAP))
        lines.insert(1, f"{count} successes earn an **Awesome Token**." * (count >= AWESOME))
        return Card(f"{title}: {gains}", lines, _maneuver_tone(count))
    if event.defense is None:
        return Card(f"{title}: {n_successes(count)}", lines, Tone.ROLL)
    lines.insert(1, f"{n_successes(count)} against defense {event.defense}.")
    if event.wounds:
        return Card(f"{title}: {counted(event.wounds, 'wound')}", lines, Tone.GOOD)
    return Card(f"{title}: miss", lines, Tone.BAD)
