"""A blow's card, and what can still be done from it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Menu, Option, Style, buttons_first, one_of
from bot.cards.drawn_once import Drawn
from bot.cards.panels import turn_controls
from bot.cards.render import Cards, event_card, last_card, prompt_card
from bot.games.d20.aiming import ACT
from bot.games.d20.blow_text import target_line, told
from rules.engine.play import Play
from rules.games.d20 import amending, blows, deeds
from rules.games.d20.blow import Blow
from rules.games.d20.edition import Edition
from rules.games.d20.editions import edition_of
from rules.games.d20.sheet import creature_of
from rules.message import _, capital, dotted, spaced
from rules.state.table import Table

SAVE = Action("d20.save", blows.answer)
SAVE_ALL = Action("d20.save.all", blows.answer_for_all)
REDUCE = Action("d20.reduce", amending.reduce)
RIDER = Action("d20.rider", amending.add_rider)
CONDITION = Action("d20.condition", amending.apply_condition)

_REDUCTIONS = {"half": _("Halve"), "none": _("Cancel")}
_DRAWN = Drawn[Card]()


@prompt_card.register
def blow_card(blow: Blow, table: Table) -> Card:
    card = _lasting(blow, table)
    if not amending.is_of_this_turn(table, blow):
        return card
    riders, steps = [] if blow.veiled else _riders(blow, table), [*_next_steps(blow, table)]
    if not (riders or steps):
        return card
    controls = [*card.controls, *steps] if blow.characters else [*riders, *steps, *card.controls]
    return replace(card, controls=buttons_first(controls))


def _lasting(blow: Blow, table: Table) -> Card:
    """All but the controls of this turn. Every move draws each open blow, to see if it changed."""
    edition = edition_of(table)
    here = frozenset([hit.target for hit in blow.hits if hit.target in table.characters])

    def draw() -> Card:
        controls = buttons_first([*_controls(blow, edition, here)])
        return replace(told(blow, edition), controls=controls, updates=blow.id)

    return _DRAWN.of([blow], (edition, here), draw)


@last_card.register
def _over(blow: Blow, table: Table) -> Card:
    if blow.characters:
        return told(blow.evolve(characters=()), edition_of(table))
    return _lasting(blow, table).without_controls()


@event_card.register
def _blow_told(event: blows.BlowTold, table: Table) -> Cards:
    blow = table.prompt(event.blow.id, Blow)
    if blow and not event.news:
        return ()  # It is new, so it was shown as it was asked.
    card = blow_card(blow, table) if blow else told(event.blow, edition_of(table))
    news = [target_line(event.blow, hit, edition_of(table), False) for hit in event.news[:3]]
    return replace(card, updates=event.blow.id, log=dotted(*news) if news else None)


@view("d20.numbers")
def numbers(play: Play, prompt: str) -> Card:
    """The same card with nothing hidden, and a secret foe's riders."""
    blow = amending.open_blow(play, prompt)
    play.require_gm(_("see a secret foe's numbers"))
    return replace(
        told(blow, edition_of(play.table), secrets=True), controls=_riders(blow, play.table)
    )


def _controls(blow: Blow, edition: Edition, here: frozenset[str]) -> Iterator[Control]:
    if blow.characters:
        yield Button(_("Roll"), SAVE(blow.id), Style.MAIN)
        yield Button(capital(edition.advantage), SAVE(blow.id, "adv"))
        yield Button(capital(edition.disadvantage), SAVE(blow.id, "dis"))
        if len(blow.characters) > 1:
            yield Button(_("Roll for all"), SAVE_ALL(blow.id))
    for name in list(amending.offered(blow, here))[:3]:
        yield Button(capital(name), CONDITION(blow.id, name))
    yield from _reductions(blow, here)
    if blow.hides_numbers:
        yield Button(_("Numbers"), numbers(blow.id))


def _riders(blow: Blow, table: Table) -> list[Control]:
    options = []
    for rider in amending.riders(table, blow):
        label = rider.name if rider.rider else _("Extra {dice}", dice=rider.damage[0].dice)
        slots = deeds.slots_for(creature_of(table.characters[blow.source]), rider)
        options += [
            Option(label, RIDER(blow.id, rider.name, level), brief=_("slot {level}", level=level))
            for level in slots
        ] or [Option(label, RIDER(blow.id, rider.name))]
    if len(options) > 5:
        options = [replace(one, label=dotted(one.label, one.brief)) for one in options]
    return one_of(_("Add to the hit"), options, Style.MAIN) if options else []


def _next_steps(blow: Blow, table: Table) -> Iterator[Control]:
    """On the latest card of the one whose turn it is."""
    conflict, who = table.conflict, table.characters.get(blow.source)
    if not (conflict and who and conflict.turn == who.id):
        return
    if [one.id for one in table.prompts(Blow) if one.source == who.id][-1:] != [blow.id]:
        return
    if not blow.save and any(hit.grade for hit in blow.hits) and table.opponents(who):
        # A button's id is there for anyone to read, so it names no secret foe's action.
        yield Button(_("Attack again"), ACT("" if blow.veiled else blow.deed).as_(who.id))
    yield from turn_controls(table, who)


def _reductions(blow: Blow, here: frozenset[str]) -> list[Control]:
    open = [
        (index, hit, shares)
        for index, hit in enumerate(blow.hits)
        if hit.target in here and (shares := amending.shares_left(hit))
    ]
    if len(blow.hits) == 1:
        return [Button(_REDUCTIONS[s], REDUCE(blow.id, 0, s)) for *_hit, left in open for s in left]
    options = [
        Option(
            dotted(_REDUCTIONS[share], hit.name, hit.action and spaced(hit.action, index + 1)),
            REDUCE(blow.id, index, share),
        )
        for index, hit, shares in open
        for share in shares
    ]
    return [Menu(_("Halve or cancel"), options)]
