"""Characters: their sheets, and the cards about keeping them."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Quote, Small
from bot.cards.card import Button, Card, Style
from bot.cards.form_parts import SHEET_LIMIT, name_field
from bot.cards.forms import Field, Form
from bot.cards.game_cards import GameCards
from bot.cards.paging import Page
from bot.cards.render import Cards, event_card
from bot.cards.speech import picture
from rules.engine.play import Play
from rules.message import Mention, Text, _, bold, dotted, italic, joined, spaced
from rules.moves import characters, foes, portraits, seating
from rules.moves.speakers import Speaker
from rules.state.character import Character, Status
from rules.state.counter import Counter
from rules.state.game_state import Sheet
from rules.state.table import Table

INTRODUCE = Action("character.introduce", characters.introduce)
PASTE = Action("character.paste", characters.rewrite)
DELETE = Action("character.delete", characters.delete)

_FALLEN_A_PAGE = 25


def condition_of(who: Character) -> Text:
    """Their status and effects, for a line on the board."""
    status: Text = "" if who.status is Status.ACTIVE else italic(who.status)
    if who.fate:
        status = (
            _("{status}, roll already seen", status=status)
            if who.fate.shown
            else spaced("🔒", status)
        )
    effects = (f"{e.name} ({e.rounds})" if e.rounds else e.name for e in who.effects)
    return dotted(status, joined(", ", effects))


def counter_line(counters: Iterable[Counter]) -> Text:
    return dotted(*(spaced(one.name, one.figures) for one in counters))


def sheet_card(table: Table, who: Character) -> Card:
    lines = [
        *GameCards.of(table.game).sheet(table, who),
        counter_line(who.beside_the_sheet()),
        condition_of(who),
    ]
    edit = Button(_("Edit sheet"), sheet_form())
    return Card(who.label, lines, controls=[edit], log="").acting_as(who.id)


@view("character.sheet")
def sheet_form(play: Play) -> Form:
    who = seating.speaking(play)
    field = _sheet_field(play, who.sheet)
    return Form(who.label, PASTE(field.default).as_(stand_in(play, who)), [field])


def stand_in(play: Play, who: Character) -> str:
    """The id for controls to act as: none for a character that a look has only imagined."""
    return who.id if play.before and who.id in play.before.characters else ""


@view("character.new")
def new_character_form(play: Play) -> Form:
    return _introduction(play, _("New character"), play.game.sheet(), anew=True)


@view("character.name")
def naming_form(play: Play) -> Form:
    return _introduction(play, _("Your character"), seating.speaking(play).sheet, anew=False)


def _introduction(play: Play, title: Text, sheet: Sheet, anew: bool) -> Form:
    about = _("Type or paste their numbers now, or leave it for later")
    field = replace(_sheet_field(play, sheet), required=False, about=about)
    return Form(title, INTRODUCE.begun(field.default, anew), [name_field(), field])


def _sheet_field(play: Play, sheet: Sheet) -> Field:
    example = GameCards.of(play.game).sheet_example
    return Field("text", _("Sheet"), sheet.as_text(), example, limit=SHEET_LIMIT)


def show(play: Play, name: str | None) -> Card:
    who = characters.visible(play, name)
    portrait = picture(portraits.of(play, Speaker(who.name, who)))
    return replace(sheet_card(play.table, who), portrait=portrait)


@view("character.list")
def roll_call(play: Play, start: int = 0) -> Card:
    """There is no limit to the fallen, so they run on over further pages."""
    campaign, records = play.campaign, play.records
    page = Page.at(start, _FALLEN_A_PAGE, records.fallen_count(campaign.id))
    lines = [] if page.start else _living(play)
    if page.total:
        lines.append(Small(dotted(_("The fallen"), page.label if page.total > page.size else "")))
    for who in records.fallen(campaign.id, page.start, page.size):
        if who.ending:
            fate = _("died") if who.ending.died else _("retired")
            lines += [dotted(bold(who), fate), Quote(who.ending.final_moments)]
    title = _("Characters of {campaign}", campaign=campaign.name)
    return Card(title, lines, controls=[*page.buttons(roll_call)])


def _living(play: Play) -> list[Block]:
    lines: list[Block] = [
        dotted(bold(who), Mention("user", who.owner) if who.owner else "", condition_of(who))
        for who in play.table.party()
    ]
    if not lines:
        lines.append(_("Nobody yet. Use /character create."))
    if play.is_gm and (roster := foes.roster(play)):
        lines += [Small(_("Roster (GMs only)")), *map(bold, roster)]
    return lines


@event_card.register
def _sheet_shown(event: characters.SheetShown, table: Table) -> Cards:
    card = sheet_card(table, event.who)
    return replace(card, private=event.private, log=_("{who}'s sheet", who=event.who))


@event_card.register
def _given(event: characters.Given, table: Table) -> Cards:
    player = Mention("user", event.who.owner or 0)
    return Card(lines=[_("{player} now plays {who}.", player=player, who=bold(event.who))])


@event_card.register
def _deletion_in_doubt(event: characters.DeletionInDoubt, table: Table) -> Cards:
    delete = Button(_("Delete"), DELETE(event.who.id, True), Style.DANGER)
    return Card(_("Delete {name}?", name=event.who), controls=[delete], private=True)
