"""Marks, harm and the empty-pool check."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.games.contingency.dice import Throw, lost, throw
from rules.games.contingency.house_rules import EMPTY_POOL_CHECK
from rules.games.contingency.sheet import MAX_MARKS, Hero, Pool
from rules.message import Text, _, ngettext
from rules.moves import retirement
from rules.state.character import Character
from rules.state.prompt import Lasts, Prompt


class HarmOwed(Prompt):
    """The player picks the pool. It may void a Fate roll, so no reveal comes before it."""

    kind: Literal["contingency.harm"] = "contingency.harm"
    about: ClassVar[Text] = _("a pool to take harm")
    lasts: ClassVar[Lasts] = Lasts.SCENE
    blocks_close: ClassVar[bool] = True

    full: str = ""
    """The attribute that had no room for another mark, if that is the cause."""


class Harmed(Event):
    who: Character
    pool: Pool
    faces: tuple[int, ...]


class EmptyPoolHarmed(Event):
    who: Character
    pool: Pool
    check: Throw | None


def mark(play: Play, who: Character, attribute: str) -> None:
    """A mark that would be the third is harm instead."""
    hero = play.fresh(who).sheet_as(Hero)
    marks = hero.marks_on(attribute) + 1
    if marks > MAX_MARKS:
        owe(play, who, attribute)
    else:
        play.change(who, sheet=hero.with_marks(attribute, marks))
        play.note(
            ngettext(
                "{who} marks {attribute}, which now has {count} mark.",
                "{who} marks {attribute}, which now has {count} marks.",
                marks,
                who=who,
                attribute=attribute,
            )
        )


def owe(play: Play, who: Character, full: str = "") -> None:
    play.ask(HarmOwed(characters=(who.id,), full=full))


def suffer(play: Play, who: Character, pool: Pool) -> None:
    hero = who.sheet_as(Hero)
    if dice := hero.dice(pool):
        faces = tuple(play.dice.roll(dice, 8))
        who = play.change(who, sheet=hero.with_pool(pool, dice - lost(faces)))
        play.emit(Harmed(who, pool, faces))
        return
    check = throw(play.dice, 0) if play.table.rule(EMPTY_POOL_CHECK) == "on" else None
    play.emit(EmptyPoolHarmed(who, pool, check))
    if check is None or not check.succeeded:
        retirement.demand(play, who)
