"""Counters: the list, and changing one by taps."""

from collections.abc import Iterator

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style
from bot.cards.form_parts import choices_of, name_field
from bot.cards.forms import Choice, Field, Form, Pick
from bot.cards.homes import back_to_gm
from bot.cards.long_lists import Leaf
from bot.cards.sheets import counter_line
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, bold, joined
from rules.moves import counters, seating
from rules.moves.counters import PARTY, THE_PARTY, id_of
from rules.state.character import Character
from rules.state.counter import named

SET = Action("counter.set", counters.set_)
REMOVE = Action("counter.remove", counters.remove)

COUNTERS = _("Counters")
_PAGE = 8
"""Holders, each with all of their counters."""
_FIGURES = 15


def _change(play: Play, who: str, name: str, value: str) -> None:
    counters.set_(play, name, value, who)


CHANGE = Action("counter.change", _change)


def counter_options(play: Play) -> Iterator[Option]:
    yield Option(COUNTERS, panel(), _("Experience, ammunition, gold"))


@view("counter.list")
def panel(play: Play, who: str = "", at: int = 0) -> Card:
    play.require_campaign()
    everyone = [counters.readable(play, who)] if who else [None, *_readable(play)]
    holders = [one for one in everyone if one is None or one.has_counters]
    page = Leaf(holders, lambda one: _size(play, one), _PAGE, at)
    held = [(one, found) for one in page.shown if (found := counters.of(play, one))]
    lines: list[Block] = [
        joined(": ", (bold(one or THE_PARTY), counter_line(found))) for one, found in held
    ]
    own = [(one, c) for one, found in held if one is None or play.controls(one) for c in found]
    changes = [
        Option(_called(one, c.name), value_form(id_of(one), c.name), c.figures) for one, c in own
    ]
    removals = [
        Option(_("Remove {counter}", counter=_called(one, c.name)), REMOVE(c.name, id_of(one)))
        for one, c in own
        if counters.may_remove(play, one, c)
    ]
    controls: list[Control] = [
        Button(_("Add counter"), counter_form(), Style.MAIN),
        *page.buttons(lambda at: panel(who, at)),
        *back_to_gm(play),
        Menu(_("Change a counter"), changes),
        Menu(_("Remove a counter"), removals),
    ]
    empty = Small(_("None yet. A counter keeps any number: experience, ammunition, gold."))
    return Card(COUNTERS, [*(lines or [empty]), page.footer], controls=controls).as_panel(
        panel.name
    )


@view("counter.form")
def counter_form(play: Play) -> Form:
    usual = counters.owner(play, None)
    choices = [Choice(PARTY, THE_PARTY), *choices_of(filter(play.controls, _readable(play)))]
    whose = Pick("who", _("Whose"), choices, [id_of(usual)])
    return Form(_("Add counter"), SET.begun(), [name_field(), _value(_("Value")), whose])


@view("counter.value")
def value_form(play: Play, who: str, name: str) -> Form:
    holder = counters.readable(play, who)
    if (counter := named(counters.of(play, holder), name)) is None:
        raise RuleError(_("That counter is gone. /counter list has the rest."))
    label = _("Now {figures}", figures=counter.figures)
    return Form(_called(holder, name), CHANGE.begun(who, name), [_value(label)])


def _value(label: Text) -> Field:
    about = _("7 sets it, +2 or -3 changes it, and 3/6 gives it a maximum")
    return Field("value", label, long=False, limit=counters.VALUE_LIMIT, about=about)


def _readable(play: Play) -> list[Character]:
    """The reader's own character first."""
    table, own = play.table, seating.own_character(play)
    everyone = table.known() + table.unseen() if play.is_gm else table.known()
    readable = [who for who in everyone if play.is_gm or not who.veiled]
    return sorted(readable, key=lambda who: who is not own)


def _size(play: Play, holder: Character | None) -> int:
    own = holder.counters if holder else play.campaign.counters
    names = [*(one.name for one in own), *(holder.sheet.counters() if holder else ())]
    return sum(map(len, names)) + _FIGURES * len(names)


def _called(holder: Character | None, name: str) -> Text:
    return joined(": ", (holder or THE_PARTY, name))
