"""The GM calls for a roll from several players, on one card."""

import re

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves.character_lookup import find_several
from rules.moves.next_steps import StepsOffered
from rules.moves.notation import Reader
from rules.moves.seating import answering
from rules.state.called_roll import CalledRoll, Success
from rules.state.character import Character
from rules.text import clean_name

_DICE = re.compile(r"(?<![^\W\d])d[0-9%f]", re.IGNORECASE)


class CallAnswered(Event):
    call: CalledRoll


def call(
    play: Play,
    roll: str | None,
    who: str | None,
    against: int | None,
    success: Success | None = None,
) -> None:
    play.require_gm(_("call for a roll"))
    table, game, roll = play.table, play.game, clean_name(roll) if roll else ""
    if success and not game.rolls_any_dice:
        raise _judged_by(game.title)
    if success and against is None:
        raise RuleError(
            _("Say at least what, with the option “against”.")
            if success is Success.AT_LEAST
            else _("Say at most what, with the option “against”.")
        )
    called = find_several(play, who) if who else table.party_here()
    for character in called if who else ():
        _require_callable(character)
    ids = tuple(character.id for character in called if character.in_play)
    if not ids:
        raise RuleError(_("There is nobody to call on. Players come in with /conflict join."))
    macros = (
        Reader(play, openly=False, sheet=game.sheet()).macros_in(roll)
        if game.rolls_any_dice
        else {}
    )
    if (system := game.system) and not macros and not _DICE.search(roll):
        if success:
            raise _judged_by(game.title)
        if against is not None and all(word.name != "vs" for word in system.words):
            raise RuleError(
                _("{game} has no number to beat. Leave out the option “against”.", game=game.title)
            )
    play.ask(CalledRoll(characters=ids, roll=roll, against=against, success=success, macros=macros))


def answer(play: Play, prompt: str, instead: str = "") -> None:
    """Roll what was called for, or something typed in its place."""
    called = play.prompt(prompt, CalledRoll)
    who = answering(play, called.characters)
    _require_callable(who)
    result = play.game.called_roll(play, who, instead.strip() or called.roll, called)
    called = play.revise(play.release(called, who), results=(*called.results, (who.label, result)))
    if not called.characters:
        play.withdraw(called)
    play.emit(CallAnswered(called))
    # The press is answered by redrawing the call's card, so nothing may come before that.
    play.events.sort(key=lambda event: isinstance(event, StepsOffered))


def _judged_by(game: str) -> RuleError:
    return RuleError(_("{game} says what succeeds. Leave out the option “success”.", game=game))


def _require_callable(who: Character) -> None:
    if who.veiled:
        raise RuleError(
            _("A called roll would show {who}'s secret numbers. Unveil them first.", who=who)
        )
    if not who.in_play:
        raise RuleError(
            _("{who} is out of play ({status}), and cannot roll.", who=who, status=who.status)
        )
