"""`/roll`: any dice, in the open or under a seal."""

from rules import dice
from rules.dice import NotationError, Request, Rolled
from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import RecentRoll
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves import hidden_rolls, seating
from rules.moves.notation import Misread, Reader
from rules.state.character import Character
from rules.state.secrets import Show
from rules.text import one_line


class RolledOpenly(Event):
    by: Text
    who: Character | None
    """The character named with `as`."""
    rolled: Rolled
    notes: tuple[Text, ...]
    again: bool


class MisreadRoll(Misread):
    """Any spelling on offer is rolled for the same audience."""

    def __init__(self, error: NotationError, show: Show, who: Character | None) -> None:
        super().__init__(error)
        self.show = show
        self.who = who


def roll(play: Play, typed: str, show: Show = Show.EVERYONE) -> None:
    reader, who = Reader(play, openly=show is Show.EVERYONE), _named(play, show)
    try:
        request = reader.read(typed)
    except NotationError as error:
        raise MisreadRoll(error, show, who) from None
    _throw(play, request, show, who, tuple(reader.notes), again=False)
    if show is Show.EVERYONE:
        play.keep(RecentRoll(one_line(typed)))


def roll_macro(play: Play, name: str) -> None:
    reader = Reader(play, openly=True)
    request = reader.read_macro(name)
    _throw(play, request, Show.EVERYONE, None, tuple(reader.notes), again=False)


def again(play: Play, spelling: str, show: Show) -> None:
    """Roll an earlier request as it was read then, whatever macros and house rules say now."""
    _throw(play, dice.reread(spelling), show, _named(play, show), (), again=True)


def _named(play: Play, show: Show) -> Character | None:
    if not play.actor.acting_as:
        return None
    who = seating.current(play)
    if who and who.unseen and show is Show.EVERYONE:
        raise RuleError(
            _("{who} is unseen. Set show to me, or leave out the option “as”.", who=who)
        )
    return who


def _throw(
    play: Play,
    request: Request,
    show: Show,
    who: Character | None,
    notes: tuple[Text, ...],
    again: bool,
) -> None:
    by = who.label if who and not who.unseen else play.actor.label
    if show is Show.EVERYONE:
        play.emit(RolledOpenly(by, who, dice.roll(request, play.dice), notes, again))
    else:
        cover = hidden_rolls.cover(play, request, show)
        play.emit(hidden_rolls.RolledHidden(by, who, cover, notes, again))
