"""Rollable tables: the list of them, one's rows, a roll, and how a saved one was read."""

from collections.abc import Iterator

from bot.cards.actions import Action, Calls, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Kind, Menu, Option, Style, Tone, one_of
from bot.cards.form_parts import SHEET_LIMIT, short_field
from bot.cards.forms import Checkbox, Field, Form, Part, Upload
from bot.cards.paging import Page
from bot.cards.render import Cards, event_card, result_lines
from rules.engine.play import Play
from rules.message import Text, _, bold, code, dotted, first_few, joined, ngettext, spaced
from rules.moves import assets, roll_tables
from rules.moves.roll_tables import Shelf
from rules.roll_tables.faults import NAMED, span
from rules.roll_tables.rolling import Result
from rules.state.roll_table import RollTable, SecretTable
from rules.state.secrets import Show
from rules.state.table import Table
from rules.text import shorten

ROLL = Action("table.roll", roll_tables.roll)
DELETE = Action("table.delete", roll_tables.delete)
SAVE = Calls[...]("table.save")

_ROWS_A_PAGE = 20
_PAGE_SIZE = 3000
_PREVIEW, _PREVIEW_WIDTH = 5, 80
_LOGGED = 150


def table_options(play: Play) -> list[Option]:
    return [Option(_("Tables"), table_list(), _("Roll on a random table, or save one"))]


@view("table.form")
def table_form(play: Play, name: str = "", dice: str = "", secret: bool = False) -> Form:
    play.require_campaign()
    about = _("One on each line. A row can hold dice, and another table's name in braces.")
    hint = "1-3 2d4 goblins\n4-5 {Weather}\n6 [[3d6*10]] gold"
    parts: list[Part] = [
        short_field("name", _("Name"), name),
        Field("entries", _("Rows"), "", hint, required=False, limit=SHEET_LIMIT, about=about),
        Upload("file", _("Or a file"), False, _("A list, CSV, Roll20's text or Foundry's JSON")),
        short_field("dice", _("Dice"), dice, _("Taken from the rows if left blank")),
    ]
    if play.is_gm:
        parts.append(Checkbox("secret", _("Secret"), secret, _("Only GMs see it or roll on it")))
    return Form(_("Save a table"), SAVE(), parts)


@view("table.list")
def table_list(play: Play) -> Card:
    names, new = list(Shelf(play).captions()), Button(_("New table"), table_form())
    if not names:
        return Card(lines=[_("There are no tables here yet.")], controls=[new])
    controls = [
        *one_of(_("Roll one"), [Option(name, ROLL(name)) for name in names], Style.MAIN),
        new,
        Menu(_("Look at one"), [Option(name, table_rows(name)) for name in names]),
    ]
    card = Card(_("Tables"), [joined(" · ", names)], controls=controls)
    return card.as_panel(table_list.name)


@view("table.rows")
def table_rows(play: Play, name: str, start: int = 0) -> Card:
    table = Shelf(play).named(name)
    size = min(max(_PAGE_SIZE // max(len(row.text) + 1 for row in table.rows), 1), _ROWS_A_PAGE)
    page, name = Page.at(start, size, len(table.rows)), table.caption
    lines = [*_rows(table, page), Small(dotted(table.dice, page))]
    controls: list[Control] = [
        Button(_("Roll"), ROLL(name), Style.MAIN),
        Button(_("Roll in secret"), ROLL(name, Show.ME)),
        *page.buttons(lambda at: table_rows(name, at)),
        Button(_("Tables"), table_list()),
    ]
    if assets.may_change(play, table):
        controls.append(Button(_("Delete"), DELETE(name), Style.DANGER))
    return Card(name, lines, controls=controls).as_panel(table_list.name)


def logged(title: Text, result: Result) -> Text:
    return joined(": ", (title, shorten(result.text, _LOGGED)))


def _rows(table: RollTable, page: Page, width: int | None = None) -> Iterator[Block]:
    for row in page.of(table.rows):
        yield spaced(code(span(row.low, row.high)), shorten(row.text, width) if width else row.text)


@event_card.register
def _rolled(event: roll_tables.TableRolled, table: Table) -> Cards:
    result, name = event.result, event.table.name
    title = _("{who} rolls {total} on {table}", who=event.by, total=result.total, table=name)
    again = Button(_("Again"), ROLL(event.table.caption))
    log = logged(title, result)
    return Card(title, result_lines(result), Tone.ROLL, [again], log=log, kind=Kind.ROLL)


@event_card.register
def _saved(event: roll_tables.TableSaved, table: Table) -> Cards:
    """Its rows might spoil a surprise, so only whoever saved it is shown how it was read."""
    saved, name = event.table, event.table.caption
    size = dotted(saved.dice, ngettext("{count} row", "{count} rows", len(saved.rows)))
    if event.replaced:
        news = _("{who} replaces the table {table}", who=event.by, table=bold(name))
    else:
        news = _("{who} saves the table {table}", who=event.by, table=bold(name))
    more = len(saved.rows) - _PREVIEW
    lines = [
        *(spaced(Tone.MIXED.symbol, fault) for fault in event.faults),
        *_rows(saved, Page(0, _PREVIEW, len(saved.rows)), _PREVIEW_WIDTH),
        Small(_("{count} more", count=more) if more > 0 else ""),
        *map(Small, first_few(event.notes, NAMED)),
    ]
    title, rows = dotted(name, size), Button(_("All rows"), table_rows(name))
    roll = Button(_("Roll"), ROLL(name), Style.MAIN)
    if isinstance(saved, SecretTable):
        lines.append(Small(_("Saved as secret: only GMs see it or roll on it.")))
        hidden = Button(_("Roll in secret"), ROLL(name, Show.ME))
        return Card(title, lines, controls=[roll, hidden, rows], log=news)
    read = Card(title, lines, controls=[rows], private=True)
    return [read, Card(lines=[dotted(news, size)], controls=[roll])]


@event_card.register
def _deleted(event: roll_tables.TableDeleted, table: Table) -> Cards:
    name = bold(event.table.caption)
    return Card(lines=[_("{who} deletes the table {table}.", who=event.by, table=name)])
