"""Conflicts and scenes, opening and closing."""

from dataclasses import replace

from bot.cards.actions import Action
from bot.cards.blocks import Divider, Row, Small
from bot.cards.board import full_board
from bot.cards.card import Button, Card, Style
from bot.cards.foes import unveil_controls
from bot.cards.game_cards import GameCards
from bot.cards.homes import Home
from bot.cards.render import Cards, event_card, prompt_card
from rules.engine.play import Play
from rules.message import Text, _, abridged, bold, dotted, listed
from rules.moves import conflicts, foes, goals
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table

CLOSE = Action("conflict.close", conflicts.close)
CLOSE_AS_WON = Action("conflict.won", conflicts.close_as_won)


def show(play: Play) -> Card:
    """The whole board, unabridged. A GM sees its secrets too."""
    table, card = play.table, full_board(play.table, play.conflict, secrets=play.is_gm)
    lines = [*card.lines]
    if play.is_gm and (lurking := [who for who in foes.veiled(play) if who.unseen]):
        cards = GameCards.of(play.game)
        rows = (Row(bold(w), cards.meters(w), cards.summary_at(table, w)) for w in lurking)
        lines += [Divider(), Small(_("Unseen")), *rows]
    return replace(card, lines=lines, controls=[*card.controls, *unveil_controls(play)])


@event_card.register
def _opened(event: conflicts.Opened, table: Table) -> Cards:
    hint = Small(dotted(table.game.title, _("/help shows what to do next")))
    return Card(_("{conflict} begins", conflict=event.conflict.title), [hint])


@event_card.register
def _closed(event: conflicts.Closed, table: Table) -> Cards:
    return Card(
        lines=[_("{conflict} is over.", conflict=bold(event.conflict.title))],
        controls=[Button(_("GM"), Home.GM.call)],
    )


@event_card.register
def _close_in_doubt(event: conflicts.CloseInDoubt, table: Table) -> Cards:
    lines = _what_closing_settles(event.covered, event.goals)
    if topics := [prompt.topic(table.characters) for prompt in event.waits]:
        lines.append(_("Closing cancels: {waits}.", waits=abridged(topics, 5)))
    close = Button(_("Close"), CLOSE(event.conflict.id), Style.DANGER)
    title = _("Close {conflict}?", conflict=event.conflict.called)
    return Card(title, lines, controls=[close], private=True)


@prompt_card.register
def _no_foes_left(prompt: conflicts.NoFoesLeft, table: Table) -> Card:
    close = Button(_("Close"), CLOSE_AS_WON(prompt.id), Style.MAIN)
    settles = _what_closing_settles(conflicts.covered_by(table), goals.open_goals(table))
    lines = [_("No foe is left fighting. The GM can close this."), *settles]
    return Card(lines=lines, controls=[close], log="", settled=_("No foe is left fighting."))


def _what_closing_settles(covered: list[Character], unsettled: list[Goal]) -> list[Text]:
    fated, names = listed(map(bold, covered)), listed(bold(goal.name) for goal in unsettled)
    return [
        fated and _("Closing reveals Fate for {who}.", who=fated),
        names and _("Still open: {goals}.", goals=names),
    ]
