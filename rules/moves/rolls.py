"""`/roll`: any dice, in the open or under a seal."""

from dataclasses import dataclass

from rules import dice, systems
from rules.dice import NotationError, Rolled
from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import RecentRoll
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves import hidden_rolls, seating
from rules.moves.notation import Misread
from rules.moves.roll_reader import RollReader
from rules.state.character import Character
from rules.state.secrets import Show
from rules.systems.stored import AnyRequest, Stored
from rules.text import one_line


class RolledOpenly(Event):
    by: Text
    who: Character | None
    """The character named with `as`."""
    rolled: Rolled
    notes: tuple[Text, ...]
    again: bool


@dataclass(frozen=True, slots=True)
class Offer:
    """Who may take an open roll's next step, once."""

    id: str
    roller: int
    character: str
    """Whose counters pay for it."""


class SystemRolled(Event):
    by: Text
    who: Character | None
    rolls: list[systems.Roll]
    offer: Offer | None
    notes: tuple[Text, ...]
    again: bool


class MisreadRoll(Misread):
    """Any spelling on offer is rolled for the same audience."""

    def __init__(self, error: NotationError, show: Show, who: Character | None) -> None:
        super().__init__(error)
        self.show = show
        self.who = who


def roll(play: Play, typed: str, show: Show = Show.EVERYONE) -> None:
    reader, who = RollReader(play, openly=show is Show.EVERYONE), named(play, show)
    try:
        request = reader.read_any(typed)
    except NotationError as error:
        raise MisreadRoll(error, show, who) from None
    _throw(play, request, show, who, tuple(reader.notes), again=False)
    if show is Show.EVERYONE:
        play.keep(RecentRoll(one_line(typed)))


def roll_macro(play: Play, name: str) -> None:
    reader = RollReader(play, openly=True)
    request = reader.read_macro(name)
    _throw(play, request, Show.EVERYONE, None, tuple(reader.notes), again=False)


def again(play: Play, spelling: str, show: Show) -> None:
    """Roll an earlier request as it was read then, whatever macros and house rules say now."""
    _throw(play, Stored.read(spelling).request(), show, named(play, show), (), again=True)


def named(play: Play, show: Show) -> Character | None:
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
    request: AnyRequest,
    show: Show,
    who: Character | None,
    notes: tuple[Text, ...],
    again: bool,
) -> None:
    hidden_rolls.require_audience(play, show)
    if isinstance(request, systems.Request):
        tell(play, request.rolls(play.dice), show, who, notes, again)
        return
    by = _by(play, who)
    if show is Show.EVERYONE:
        play.emit(RolledOpenly(by, who, dice.roll(request, play.dice), notes, again))
    else:
        cover = hidden_rolls.cover(play, request, show)
        play.emit(hidden_rolls.RolledHidden(by, who, cover, notes, again))


def tell(
    play: Play,
    rolls: list[systems.Roll],
    show: Show,
    who: Character | None,
    notes: tuple[Text, ...] = (),
    again: bool = False,
    payer: Character | None = None,
) -> None:
    """Show a system's rolls to their audience. `payer` is by default whoever is acting."""
    payer = payer or who
    if show is Show.EVERYONE:
        offer = offer_for(play, rolls, payer)
        play.emit(SystemRolled(_by(play, who), who, rolls, offer, notes, again))
    else:
        cover = hidden_rolls.cover_rolls(play, rolls, show, _id_of(play, payer))
        play.emit(hidden_rolls.RolledHidden(_by(play, who), who, cover, notes, again))


def offer_for(play: Play, rolls: list[systems.Roll], payer: Character | None) -> Offer | None:
    if len(rolls) > 1 or not (steps := rolls[0].steps):
        return None
    character = _id_of(play, payer) if any(step.counter for step in steps) else ""
    return Offer(play.dice.token(12), play.actor.user, character)


def _id_of(play: Play, who: Character | None) -> str:
    who = who or (seating.current(play) if play.maybe_table else None)
    return who.id if who else ""


def _by(play: Play, who: Character | None) -> Text:
    return who.label if who and not who.unseen else play.actor.label
