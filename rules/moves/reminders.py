"""Reminding a table of what it has long been waiting for."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.moves.waits import Wait


class Reminded(Event):
    waits: list[Wait]
    hours: int


def remind(play: Play, late: list[Wait], hours: int) -> None:
    play.emit(Reminded(late, hours))
