"""What `/undo` would take back, and that it did."""

from bot.cards.actions import Action
from bot.cards.card import Button, Card, Style
from bot.cards.markup import bold, small
from bot.cards.render import Cards, event_card
from rules.moves import undo
from rules.state.table import Table

UNDO = Action("undo", undo.undo)
_UNTOLD = "A change that has no line in the log"


@event_card.register
def _offered(event: undo.UndoOffered, table: Table) -> Cards:
    action = event.action
    lines = [action.line or _UNTOLD, small("The table will be told.") if not action.private else ""]
    button = Button("Undo", UNDO(action.id), Style.DANGER)
    return Card("Take this back?", lines, controls=[button], private=True)


@event_card.register
def _undone(event: undo.Undone, table: Table) -> Cards:
    return Card(lines=[f"↩ {bold(event.by)} undid: {event.action.line or _UNTOLD}"])
