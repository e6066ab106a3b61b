"""Who is holding the table up."""

from rules.errors import RuleError
from rules.table.events import Asked
from rules.table.moves import farewells, retirement, turns
from rules.table.play import Play
from rules.table.prompt import Prompt
from rules.table.table import Table


def cancel(play: Play, prompt: str) -> None:
    play.require_gm("cancel a wait")
    if isinstance(play.prompt(prompt, Prompt), farewells.Farewell):
        farewells.record(play, prompt, died=False)
        return
    cancelled = play.answer(prompt, Prompt)
    play.note(f"The GM cancels the wait for {cancelled.about}.")
    retirement.on_cancel(play, cancelled)
    play.game.on_cancel(play, cancelled)


def anyone_awaited(table: Table) -> bool:
    return bool(table.scene.waits or (table.conflict and turns.yet_to_act(table)))


def nudge(play: Play) -> None:
    """Post each wait again, with its mention and its buttons."""
    table = play.table
    if not anyone_awaited(table):
        raise RuleError("Nobody is being waited for here.")
    for prompt in table.scene.waits[:5]:
        play.emit(Asked(prompt))
    if table.scene.waits or table.conflict is None:
        return
    if table.conflict.turn:
        play.emit(turns.TurnBegan(play.fresh(table.conflict.turn)))
    else:
        play.emit(turns.RoundBegan(table.conflict.round))
