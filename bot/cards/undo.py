"""What `/undo` would take back, and that it did."""

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Style
from bot.cards.homes import Home, beneath
from bot.cards.render import Cards, event_card
from rules.engine.play import Play
from rules.engine.records import PastAction
from rules.message import _, bold
from rules.moves import undo
from rules.state.table import Table

UNDO = Action("undo", undo.undo)
_UNTOLD = _("A change that has no line in the log")


@view("undo.ask")
def undo_card(play: Play, home: Home) -> Card:
    return beneath(play, home, _question(undo.last_undoable(play)))


@event_card.register
def _offered(event: undo.UndoOffered, table: Table) -> Cards:
    return _question(event.action)


def _question(action: PastAction) -> Card:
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
