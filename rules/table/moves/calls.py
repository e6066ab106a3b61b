"""The GM calls for a roll from several players, on one card."""

from collections.abc import Mapping
from enum import StrEnum
from typing import ClassVar, Literal

from pydantic import Field

from rules.errors import RuleError
from rules.table.character import Character
from rules.table.events import Event
from rules.table.moves.naming import find_several
from rules.table.moves.notation import Reader
from rules.table.moves.seating import answering
from rules.table.play import Play
from rules.table.prompt import Lasts, Prompt
from rules.text import NAME_LIMIT, clean_name


class Success(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"


class Call(Prompt):
    kind: Literal["call"] = "call"
    about: ClassVar[str] = "a called roll"
    lasts: ClassVar[Lasts] = Lasts.SCENE
    mentions = ("results",)

    roll: str
    against: int | None = None
    success: Success | None = None
    macros: dict[str, str] = Field(default={}, max_length=NAME_LIMIT)
    """The GM's macros that the roll names, for a player who has none called so."""
    results: tuple[tuple[str, str], ...] = ()
    """Each roller's name, and how they did."""

    def subject(self, characters: Mapping[str, Character]) -> str:
        return self.roll


class CallAnswered(Event):
    call: Call


def call(
    play: Play,
    roll: str | None,
    who: str | None,
    against: int | None,
    success: Success | None = None,
) -> None:
    play.require_gm("call for a roll")
    table, game, roll = play.table, play.game, clean_name(roll) if roll else ""
    if success and not game.rolls_any_dice:
        raise RuleError(f"{game.title} says what succeeds. Leave out the option “success”.")
    if success and against is None:
        raise RuleError(f"Say {success} what, with the option “against”.")
    called = find_several(play, who) if who else table.party_here()
    for character in called if who else ():
        _require_callable(character)
    ids = tuple(character.id for character in called if character.in_play)
    if not ids:
        raise RuleError("There is nobody to call on. Players come in with /conflict join.")
    macros = (
        Reader(play, openly=False, sheet=game.sheet()).macros_in(roll)
        if game.rolls_any_dice
        else {}
    )
    play.ask(Call(characters=ids, roll=roll, against=against, success=success, macros=macros))


def answer(play: Play, prompt: str, instead: str = "") -> None:
    """Roll what was called for, or something typed in its place."""
    called = play.prompt(prompt, Call)
    who = answering(play, called.characters)
    _require_callable(who)
    result = play.game.called_roll(play, who, instead.strip() or called.roll, called)
    called = play.revise(play.release(called, who), results=(*called.results, (who.name, result)))
    if not called.characters:
        play.withdraw(called)
    play.emit(CallAnswered(called))


def _require_callable(who: Character) -> None:
    if who.veiled:
        raise RuleError(f"A called roll would show {who.name}'s secret numbers. Unveil them first.")
    if not who.in_play:
        raise RuleError(f"{who.name} is out of play ({who.status}), and cannot roll.")
