"""Conflicts and scenes, opening and closing."""

from bot.cards.actions import Action
from bot.cards.board import board_controls, board_sections, board_title
from bot.cards.card import Button, Card, Style
from bot.cards.foes import unveil_controls
from bot.cards.game_cards import GameCards
from bot.cards.markup import bold, dotted, esc, small
from bot.cards.render import Cards, event_card, prompt_card
from rules.engine.play import Play
from rules.moves import conflicts, fate_rolls, foes, goals, scenes
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import listed

CLOSE = Action("conflict.close", conflicts.close)
CLOSE_AS_WON = Action("conflict.won", conflicts.close_as_won)
NEXT_SCENE = Action("scene.next", scenes.next_scene)


def show(play: Play) -> Card:
    """The whole board, unabridged. A GM sees its secrets too."""
    conflict, table = play.conflict, play.table
    sections = board_sections(table, conflict, lambda who: play.is_gm or not who.veiled)
    lines = [line for section in sections for line in section]
    if play.is_gm and (lurking := [who for who in foes.veiled(play) if who.unseen]):
        summary = GameCards.of(play.game).summary
        lines += [small("Unseen"), *(dotted(bold(w.name), summary(table, w)) for w in lurking)]
    controls = [*board_controls(table, conflict), *unveil_controls(play)]
    return Card(board_title(table, conflict), lines, controls=controls)


@event_card.register
def _opened(event: conflicts.Opened, table: Table) -> Cards:
    hint = small(dotted(table.game.title, "/help shows what to do next"))
    return Card(f"{esc(event.conflict.name)} begins", [hint])


@event_card.register
def _closed(event: conflicts.Closed, table: Table) -> Cards:
    return Card(lines=[f"{bold(event.conflict.name)} is over."])


@event_card.register
def _close_in_doubt(event: conflicts.CloseInDoubt, table: Table) -> Cards:
    lines = _what_closing_settles(event.covered, event.goals)
    close = Button("Close", CLOSE(event.conflict.id), Style.DANGER)
    return Card(f"Close {esc(event.conflict.called)}?", lines, controls=[close], private=True)


@prompt_card.register
def _no_foes_left(prompt: conflicts.NoFoesLeft, table: Table) -> Card:
    close = Button("Close", CLOSE_AS_WON(prompt.id), Style.MAIN)
    settles = _what_closing_settles(conflicts.covered_by(table), goals.open_goals(table))
    lines = ["No foe is left fighting. The GM can close this.", *settles]
    return Card(lines=lines, controls=[close], log="", settled="No foe is left fighting.")


def _what_closing_settles(covered: list[Character], unsettled: list[Goal]) -> list[str]:
    lines = []
    if covered:
        lines.append(f"Closing reveals Fate for {listed(bold(who.name) for who in covered)}.")
    if unsettled:
        lines.append(f"Still open: {listed(bold(goal.name) for goal in unsettled)}.")
    return lines


@event_card.register
def _scene_began(event: scenes.SceneBegan, table: Table) -> Cards:
    return Card(f"Act {event.act} opens" if event.new_act else f"Scene {event.number} begins")


@event_card.register
def _scene_in_doubt(event: scenes.SceneInDoubt, table: Table) -> Cards:
    lines = ["Whoever Exited The Scene comes back."] if event.new_act else []
    if table.conflict:
        lines.append(f"This closes {bold(table.conflict.called)}.")
    if covered := fate_rolls.covered(table):
        lines.append(f"This reveals Fate for {listed(bold(who.name) for who in covered)}.")
    label = "New Act" if event.new_act else "Next scene"
    go = Button(label, NEXT_SCENE(event.new_act, event.long_rest, event.moment), Style.DANGER)
    title = f"Open Act {table.campaign.act + 1}?" if event.new_act else "End this scene?"
    return Card(title, lines, controls=[go], private=True)
