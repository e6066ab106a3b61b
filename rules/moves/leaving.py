"""Giving up a seat in a conflict that goes on."""

from rules.engine.events import Asked
from rules.engine.play import Play
from rules.moves import effects, turns
from rules.state.character import Character
from rules.state.prompt import Lasts


def leave_seat(play: Play, who: Character) -> None:
    """A foe or an ally is then gone for good. If it was their turn, the next one begins."""
    play.game.on_leave(play, play.fresh(who))
    their_turn = play.conflict.turn == who.id
    if their_turn:
        effects.tick(play, (who.id, "end"))
    seat = play.conflict.seat(who.id)
    if who.is_pc and seat and (seat.acted or their_turn):
        play.change_conflict(acted_and_left=sorted({*play.conflict.acted_and_left, who.id}))
    play.change_conflict(
        seats=[seat for seat in play.conflict.seats if seat.character != who.id],
        turn=None if their_turn else play.conflict.turn,
    )
    stop_waiting_on(play, who, Lasts.CONFLICT if who.is_pc else Lasts.FOR_GOOD)
    if who.is_pc:
        effects.end_timed(play, who)
    else:
        play.discard(who)
    if their_turn:
        turns.advance(play)


def stop_waiting_on(play: Play, who: Character, up_to: Lasts, but: str = "") -> None:
    """Each prompt, apart from the one with the id `but`, goes on without them or is dropped."""
    lapsed = set()
    for prompt in play.scene.prompts:
        if prompt.lasts > up_to or prompt.id == but:
            continue
        if (rest := prompt.without(who)) is None:
            lapsed.add(prompt.id)
        elif rest is not prompt:
            play.revise(rest)
            if rest.asks_anew:
                play.emit(Asked(rest))
    play.drop(lambda prompt: prompt.id in lapsed)
