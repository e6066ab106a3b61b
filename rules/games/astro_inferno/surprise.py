"""Surprise: characters sit out the first verse, unless a check lets them act."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import checks, skills, state
from rules.games.astro_inferno.checks import Check
from rules.message import Text, _, listed
from rules.moves import seating
from rules.moves.character_lookup import find_several
from rules.state.character import Character
from rules.state.prompt import Lasts, Prompt
from rules.state.table import Table


class Surprise(Prompt):
    """It awaits whoever has yet to roll their check."""

    kind: Literal["astro-inferno.surprise"] = "astro-inferno.surprise"
    about: ClassVar[Text] = _("a check against surprise")
    lasts: ClassVar[Lasts] = Lasts.ROUND

    skill: str
    modifier: int = 0
    rolled: tuple[Check, ...] = ()


class Reacted(Event):
    surprise: Surprise


def spring(play: Play, skill: str | None = None, who: str | None = None, modifier: int = 0) -> None:
    """`/astro surprise`. With no `skill`, there is no check."""
    conflict = play.conflict
    play.require_gm(_("spring a surprise"))
    if conflict.round > 1:
        raise RuleError(_("Only the first verse can be a surprise. Later, use /conflict away."))
    if modifier and not skill:
        raise RuleError(_("A modifier goes with a check. Name its “skill”."))
    named = find_several(play, who) if who else play.table.party_here()
    caught = [one for one in named if _can_be_caught(play.table, one)]
    if not caught or (who and len(caught) < len(named)):
        raise RuleError(
            _("Only player characters who have yet to act can be surprised, and only once.")
        )
    for one in caught:
        seating.take_seat(play, one)
        play.change_seat(one, acted=True)
    ids = tuple(one.id for one in caught)
    state.change_verses(play, surprised=(*state.verses_of(play.table).surprised, *ids))
    if skill:
        play.ask(Surprise(characters=ids, skill=skills.named(skill), modifier=modifier))
    else:
        play.note(_("Surprised, with no action in this verse: {names}.", names=listed(caught)))


def react(play: Play, prompt: str) -> None:
    """The check holds no [+], as it is not their action."""
    surprise = play.prompt(prompt, Surprise)
    who = seating.answering(play, surprise.characters)
    check = checks.roll(play, who, checks.aim_of(who, surprise.skill, None, surprise.modifier))
    if check.roll.passed:
        others = [id for id in state.verses_of(play.table).surprised if id != who.id]
        state.change_verses(play, surprised=others)
        play.change_seat(who, acted=bool(state.tally_of(play.table, who).checks))
    surprise = play.release(play.revise(surprise, rolled=(*surprise.rolled, check)), who)
    if not surprise.characters:
        play.withdraw(surprise)
    play.emit(Reacted(surprise))


def is_surprised(table: Table, who: Character) -> bool:
    return who.id in state.verses_of(table).surprised


def owed_by(table: Table, who: Character) -> Surprise | None:
    return next((one for one in table.prompts(Surprise) if who.id in one.characters), None)


def require_alert(play: Play, who: Character) -> None:
    """A GM may still let them act."""
    if play.is_gm or not is_surprised(play.table, who):
        return
    if owed_by(play.table, who):
        raise RuleError(_("{who} is surprised. First press Check to act, in My turn.", who=who))
    raise RuleError(_("{who} is surprised, and has no action until the next verse.", who=who))


def _can_be_caught(table: Table, who: Character) -> bool:
    acted = state.tally_of(table, who).checks
    return who.is_pc and who.in_play and not acted and not is_surprised(table, who)
