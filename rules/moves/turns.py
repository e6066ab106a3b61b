"""Turns and rounds.

The next turn goes to the first seat that has not acted. No index is kept, so seats can come and
go without skipping or repeating anyone.
"""

from collections.abc import Callable
from typing import Any

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves import effects, goals
from rules.moves.character_lookup import find_combatant
from rules.moves.seating import current
from rules.state.character import Character, Side
from rules.state.prompt import Lasts
from rules.state.scene import Seat
from rules.state.table import Table


class TurnBegan(Event):
    who: Character


class RoundBegan(Event):
    number: int


class UpkeepDone(Event):
    """What came before only cleared the way for the action, so narration belongs after it."""


def next_turn(play: Play, who: str | None = None, moment: str | None = None) -> None:
    """End the turn or, in a game without turns, the round. `who` names the one to follow."""
    conflict, game = play.conflict, play.game
    if moment not in (None, conflict.moment):
        raise RuleError(_("That turn is already over. /conflict show has the latest."))
    if not game.takes_turns:
        play.require_gm(game.round_words.ending)
        next_round(play)
        return
    if conflict.turn is None:
        play.require_gm(_("start the first turn"))
    elif not play.controls(up := play.fresh(conflict.turn)):
        raise RuleError(_("It is {who}'s turn. Only their player or a GM can end it.", who=up))
    if who and not game.names_next:
        play.require_gm(_("change the turn order"))
    if not _able(play.table):
        raise RuleError(_("Nobody here can take a turn. Players come in with /conflict join."))
    advance(play, find_combatant(play, who) if who else None)


def advance(play: Play, following: Character | None = None) -> None:
    """End any turn, start a new round if it was the last, and begin the next."""
    end_turn(play)
    if play.in_conflict and _able(play.table) and not yet_to_act(play.table):
        next_round(play)
    if not play.in_conflict or not (waiting := yet_to_act(play.table)):
        return
    if following and all(who.id != following.id for who in waiting):
        if not play.is_gm or following.id not in {who.id for who in play.table.standing()}:
            raise RuleError(
                _("{who} has no turn left this round. Name someone else.", who=following)
            )
        play.change_seat(following, acted=False)
    begin_turn(play, following or waiting[0])


def begin_turn(play: Play, who: Character) -> None:
    play.change_conflict(turn=who.id)
    effects.tick(play, (who.id, "start"))
    play.game.on_turn_start(play, play.fresh(who))
    play.emit(TurnBegan(play.fresh(who)))


def end_turn(play: Play) -> None:
    if (turn := play.conflict.turn) is None:
        return
    play.game.on_turn_end(play, play.fresh(turn))
    effects.tick(play, (turn, "end"))
    play.change_seat(play.fresh(turn), acted=True)
    play.change_conflict(turn=None)


def next_round(play: Play) -> None:
    play.game.on_round_end(play)
    effects.tick(play, None)
    play.drop(lambda prompt: prompt.lasts <= Lasts.ROUND)
    conflict = play.conflict
    seats = [seat.evolve(acted=False) if seat.acted else seat for seat in conflict.seats]
    play.change_conflict(round=conflict.round + 1, seats=seats, acted_and_left=())
    play.emit(RoundBegan(conflict.round + 1))
    goals.tick(play)
    play.game.on_round_start(play)


def yet_to_act(table: Table) -> list[Character]:
    acted = {seat.character for seat in table.seats if seat.acted}
    return [who for who in _able(table) if who.id not in acted]


def _able(table: Table) -> list[Character]:
    return table.present() if table.game.takes_turns else table.present(Side.PARTY)


def reorder(play: Play, key: Callable[[Seat], Any]) -> None:
    """Sort the seats, highest first. Ties keep their order."""
    play.change_conflict(seats=sorted(play.conflict.seats, key=key, reverse=True))


def toggle_away(play: Play, who: str | None = None, going: bool | None = None) -> None:
    """An absent player's turns are skipped until they are back. A button says which it means."""
    absent = find_combatant(play, who) if who else current(play)
    if absent is None or not play.conflict.seat(absent.id):
        raise RuleError(
            _("You have no character in this conflict. Name one with the option “who”.")
        )
    play.require_control(absent)
    away = not any(seat.away for seat in play.conflict.seats if seat.character == absent.id)
    if going not in (None, away):
        raise RuleError(
            _("{who} is already away.", who=absent)
            if going
            else _("{who} is already back.", who=absent)
        )
    play.change_seat(absent, away=away)
    play.note(
        _("{who} is away, and will be skipped.", who=absent)
        if away
        else _("{who} is back.", who=absent)
    )
    if away and play.conflict.turn == absent.id:
        advance(play)
