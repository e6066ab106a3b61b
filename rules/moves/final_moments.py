"""A character's end, and their Final Moments."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.message import Text, _, spaced
from rules.moves.leaving import leave_seat, stop_waiting_on
from rules.state.character import Character, Ending, Status
from rules.state.prompt import Lasts, Prompt
from rules.text import clean_story


class FinalMoments(Prompt):
    kind: Literal["farewell"] = "farewell"
    about: ClassVar[Text] = _("Final Moments")
    lasts: ClassVar[Lasts] = Lasts.FOR_GOOD


class Fell(Event):
    who: Character
    ending: Ending


def retire(play: Play, who: Character) -> None:
    play.change(who, status=Status.RETIRED, channel=play.table.channel)
    asked = play.ask(FinalMoments(characters=(who.id,)))
    # The seat goes first, so that their game can settle what was waiting on them.
    if play.table.seated_in(who) == play.table.channel:
        leave_seat(play, who)
    elif (channel := play.table.seated_in(who)) is not None:
        with play.elsewhere(channel):
            play.note(_("{who} leaves the conflict.", who=who))
            leave_seat(play, who)
    stop_waiting_anywhere(play, who, Lasts.FOR_GOOD, but=asked.id)


def stop_waiting_anywhere(play: Play, who: Character, up_to: Lasts, but: str = "") -> None:
    """No channel of the campaign goes on waiting for someone who is gone."""
    stop_waiting_on(play, who, up_to, but)
    for scene in list(play.table.scenes.values()):
        affected = any(p.lasts <= up_to and p.without(who) is not p for p in scene.prompts)
        if affected and scene.channel != play.table.channel:
            with play.elsewhere(scene.channel):
                stop_waiting_on(play, who, up_to)


def record(play: Play, prompt: str, died: bool, moments: str = "") -> None:
    """Enter a character on the roll of the fallen."""
    who = play.fresh(play.answer(prompt, FinalMoments).characters[0])
    ending = Ending(died=died, final_moments=clean_story(moments))
    play.emit(Fell(play.change(who, ending=ending, channel=None), ending))
    end = _("{who} died.", who=who) if died else _("{who} retired.", who=who)
    play.chronicle(spaced(end, ending.final_moments))
