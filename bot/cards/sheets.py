"""Characters: their sheets, and the cards about keeping them."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Field, Form, Style
from bot.cards.game_cards import GameCards
from bot.cards.markup import bold, dotted, esc, mention, quote, small
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.moves import characters, foes, seating
from rules.state.character import Character, Status
from rules.state.table import Table
from rules.text import NAME_LIMIT, possessive

CREATE = Action("character.create", characters.create)
PASTE = Action("character.paste", characters.rewrite)
DELETE = Action("character.delete", characters.delete)

SHEET_LIMIT = 4000


def condition_of(who: Character) -> str:
    """Their status and effects, for a line on the board."""
    status = "" if who.status is Status.ACTIVE else f"*{who.status}*"
    if who.fate:
        status = f"🔒 {status}" if not who.fate.shown else f"{status}, roll already seen"
    effects = (esc(e.name) + (f" ({e.rounds})" if e.rounds else "") for e in who.effects)
    return dotted(status, ", ".join(effects))


def sheet_card(table: Table, who: Character) -> Card:
    lines = [*GameCards.of(table.game).sheet(table, who), condition_of(who)]
    edit = Button("Edit sheet", sheet_form())
    return Card(esc(who.name), lines, controls=[edit], log="").acting_as(who.id)


@view("character.sheet")
def sheet_form(play: Play) -> Form:
    who = seating.speaking(play)
    hint = GameCards.of(play.game).sheet_example
    field = Field("text", "Sheet", who.sheet.as_text(), hint, limit=SHEET_LIMIT)
    return Form(who.name, PASTE(field.default).as_(stand_in(play, who)), [field])


def stand_in(play: Play, who: Character) -> str:
    """The id for controls to act as: none for a character that a look has only imagined."""
    return who.id if play.before and who.id in play.before.characters else ""


@view("character.new")
def new_character_form(play: Play) -> Form:
    return Form(
        "New character",
        CREATE(),
        [Field("name", "Name", long=False, limit=NAME_LIMIT)],
    )


def show(play: Play, name: str | None) -> Card:
    return sheet_card(play.table, characters.visible(play, name))


def roll_call(play: Play) -> Card:
    campaign, table = play.campaign, play.table
    lines = [
        dotted(bold(who.name), mention(who.owner) if who.owner else "", condition_of(who))
        for who in table.party()
    ] or ["Nobody yet. Use /character create."]
    if play.is_gm and (roster := foes.roster(play)):
        lines += [small("Roster (GMs only)"), *(bold(who.name) for who in roster)]
    if fallen := play.records.fallen(campaign.id):
        lines.append(small("The fallen"))
    for who in fallen:
        if who.ending:
            fate = "died" if who.ending.died else "retired"
            lines += [dotted(bold(who.name), fate), quote(who.ending.final_moments)]
    return Card(f"Characters of {esc(campaign.name)}", lines)


@event_card.register
def _sheet_shown(event: characters.SheetShown, table: Table) -> Cards:
    card = sheet_card(table, event.who)
    return replace(card, private=event.private, log=f"{esc(possessive(event.who.name))} sheet")


@event_card.register
def _given(event: characters.Given, table: Table) -> Cards:
    return Card(lines=[f"{mention(event.who.owner or 0)} now plays {bold(event.who.name)}."])


@event_card.register
def _deletion_in_doubt(event: characters.DeletionInDoubt, table: Table) -> Cards:
    delete = Button("Delete", DELETE(event.who.id, True), Style.DANGER)
    return Card(f"Delete {esc(event.who.name)}?", controls=[delete], private=True)
