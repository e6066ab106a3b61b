"""Clocks: on the board, on their own panel, and as they tick."""

from collections.abc import Iterator
from typing import Annotated

import pydantic

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Pips, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone, one_of
from bot.cards.form_parts import name_field
from bot.cards.forms import Checkbox, Form, Part, number_field
from bot.cards.homes import back_to_gm
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.message import Text, _, bold, dotted, signed, spaced
from rules.moves import clocks
from rules.state.clock import MAX_SEGMENTS, Clock
from rules.state.table import Table
from rules.text import SECRET_MARK

Segments = Annotated[int, pydantic.Field(ge=1, le=MAX_SEGMENTS)]


def _add(play: Play, name: str, segments: Segments, secret: bool = False) -> None:
    clocks.add(play, name, segments, secret)


ADD = Action("clock.add", _add)
TICK = Action("clock.tick", clocks.tick)
REMOVE = Action("clock.remove", clocks.remove)
REVEAL = Action("clock.reveal", clocks.reveal)

CLOCKS = _("Clocks")


def clock_line(clock: Clock) -> Text:
    face = spaced(clock.name, Pips(clock.filled, clock.segments))
    return dotted(face, bold(_("full")) if clock.full else "")


def clock_options(play: Play) -> Iterator[Option]:
    yield Option(CLOCKS, panel(), _("Add, tick or remove one"))


def quick_ticks(play: Play) -> Menu:
    """For the GM's panel."""
    return Menu(_("Tick a clock"), _ticks(clocks.within_reach(play)))


@view("clock.list")
def panel(play: Play) -> Card:
    secret, own = clocks.secret_clocks(play), clocks.within_reach(play)
    lines: list[Block] = [
        *map(clock_line, play.campaign.clocks),
        *(spaced(SECRET_MARK, clock_line(clock)) for clock in secret),
    ]
    back = [Option(_("Untick {clock}", clock=n), TICK(c.id, -1)) for n, c in own if c.filled]
    shown = [Option(_("Reveal {clock}", clock=c.name), REVEAL(c.id)) for c in secret]
    gone = [Option(_("Remove {clock}", clock=name), REMOVE(c.id)) for name, c in own]
    controls: list[Control] = [
        *one_of(_("Tick a clock"), _ticks(own), Style.MAIN),
        Button(_("Add clock"), clock_form()),
        *back_to_gm(play),
        Menu(_("Untick or reveal"), [*back, *shown]),
        Menu(_("Remove a clock"), gone),
    ]
    empty = Small(_("None yet. A clock counts toward something: an alarm, a ritual, a project."))
    return Card(CLOCKS, lines or [empty], controls=controls).as_panel(panel.name)


@view("clock.form")
def clock_form(play: Play) -> Form:
    segments = number_field("segments", _("Segments"), clocks.USUAL_SEGMENTS, required=True)
    parts: list[Part] = [name_field(), segments]
    if play.is_gm:
        parts.append(Checkbox("secret", _("Secret"), about=_("Only GMs see it")))
    return Form(_("Add clock"), ADD.begun(), parts)


def _ticks(named: list[tuple[str, Clock]]) -> list[Option]:
    return [
        Option(_("Tick {clock}", clock=name), TICK(c.id, 1), Pips(c.filled, c.segments))
        for name, c in named
        if not c.full
    ]


@event_card.register
def _added(event: clocks.ClockAdded, table: Table) -> Cards:
    line = clock_line(event.clock)
    if event.secret:
        return Card(lines=[spaced(SECRET_MARK, _("Secret clock: {clock}", clock=line))])
    return Card(lines=[_("Clock: {clock}", clock=line)])


@event_card.register
def _ticked(event: clocks.ClockTicked, table: Table) -> Cards:
    clock, mark = event.clock, SECRET_MARK if event.secret else ""
    if clock.full:
        title = spaced(mark, _("{clock} is full", clock=clock.name))
        return Card(title, [Pips(clock.filled, clock.segments)], Tone.MIXED)
    return Card(lines=[dotted(spaced(mark, clock_line(clock)), signed(event.by))])
