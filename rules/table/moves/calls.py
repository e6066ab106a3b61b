"""The GM calls for a roll from several players, on one card."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from rules.errors import RuleError
from rules.table.character import Character
from rules.table.events import Event
from rules.table.moves.naming import find_several
from rules.table.moves.seating import answering
from rules.table.play import Play
from rules.table.prompt import Lasts, Prompt
from rules.text import clean_name


class Call(Prompt):
    kind: Literal["call"] = "call"
    about: ClassVar[str] = "a called roll"
    lasts: ClassVar[Lasts] = Lasts.SCENE
    mentions = ("results",)

    roll: str
    against: int | None = None
    results: tuple[tuple[str, str], ...] = ()
    """Each roller's name, and how they did."""

    def subject(self, characters: Mapping[str, Character]) -> str:
        return self.roll


class CallAnswered(Event):
    call: Call


def call(play: Play, roll: str | None, who: str | None, against: int | None) -> None:
    play.require_gm("call for a roll")
    table = play.table
    called = find_several(play, who) if who else table.party_here()
    for character in called if who else ():
        _require_callable(character)
    ids = tuple(character.id for character in called if character.in_play)
    if not ids:
        raise RuleError("There is nobody to call on. Players come in with /conflict join.")
    play.ask(Call(characters=ids, roll=clean_name(roll) if roll else "", against=against))


def answer(play: Play, prompt: str, instead: str = "") -> None:
    """Roll what was called for, or something typed in its place."""
    called = play.prompt(prompt, Call)
    who = answering(play, called.characters)
    _require_callable(who)
    result = play.game.basic_roll(play, who, instead.strip() or called.roll, called.against)
    called = play.revise(play.release(called, who), results=(*called.results, (who.name, result)))
    if not called.characters:
        play.withdraw(called)
    play.emit(CallAnswered(called))


def _require_callable(who: Character) -> None:
    if who.veiled:
        raise RuleError(f"A called roll would show {who.name}'s secret numbers. Unveil them first.")
    if not who.in_play:
        raise RuleError(f"{who.name} is out of play ({who.status}), and cannot roll.")
