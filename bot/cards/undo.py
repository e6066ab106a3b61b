"""What `/undo` would take back, and that it did."""

from bot.cards.actions import Action
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Style
from bot.cards.render import Cards, event_card
from rules.message import _, bold
from rules.moves import undo
from rules.state.table import Table

UNDO = Action("undo", undo.undo)
_UNTOLD = _("A change that has no line in the log")


@event_card.register
def _offered(event: undo.UndoOffered, table: Table) -> Cards:
    action = event.action
    lines: list[Block] = [
        action.line or _UNTOLD,
        "" if action.private else Small(_("The table will be told.")),
    ]
    button = Button(_("Undo"), UNDO(action.id), Style.DANGER)
    return Card(_("Take this back?"), lines, controls=[button], private=True)


@event_card.register
def _undone(event: undo.Undone, table: Table) -> Cards:
    return Card(
        lines=[
            _("↩ {name} undid: {action}", name=bold(event.by), action=event.action.line or _UNTOLD)
        ]
    )
