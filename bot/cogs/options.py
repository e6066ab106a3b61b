"""Options that several cogs share."""

from collections.abc import Iterable
from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.form_parts import SHEET_LIMIT
from bot.cogs.transformers import Chosen, Completed, Suggested
from bot.dispatch.dispatcher import Dispatcher
from rules.engine.play import Play
from rules.moves import goals, macros, seating
from rules.state.character import MAX_ROUNDS, Character, Secrecy, Side
from rules.state.ruleset import games_like
from rules.state.scene import MAX_COMBATANTS
from rules.text import NAME_LIMIT, STORY_LIMIT


def names(characters: Iterable[Character]) -> list[str]:
    return [who.name for who in characters]


def nameable(play: Play) -> list[Character]:
    table = play.table
    return table.combatants() + table.known() + (table.unseen() if play.is_gm else [])


def targets(play: Play, _: object) -> list[str]:
    """The acting character's opponents first."""
    who = seating.current(play)
    opponents = play.table.opponents(who) if who else play.table.standing(Side.FOE)
    return names(opponents + play.table.combatants())


def rollable(play: Play, _: object) -> list[str]:
    who = seating.current(play)
    rollers = [who] if who else play.table.party()
    saved = macros.usable(play) if play.game.rolls_any_dice else {}
    return [*(roll for one in rollers for roll in play.game.rolls(one)), *saved]


def after_commas(typed: str | None, names: Iterable[str]) -> list[str]:
    """Completes the last name of a list."""
    earlier, comma, _ = (typed or "").rpartition(",")
    return [f"{earlier}{comma} {name}".strip() for name in names]


class _Games(Completed):
    async def suggest(
        self, dispatcher: Dispatcher, interaction: Interaction, typed: str
    ) -> list[str]:
        return [game.title for game in games_like(typed)]


GameName = Annotated[str, _Games()]
Secret = Annotated[Secrecy, Chosen(Secrecy)]
Name = Annotated[str, app_commands.Range[str, 1, NAME_LIMIT]]
Story = Annotated[str, app_commands.Range[str, 1, STORY_LIMIT]]
Count = Annotated[int, app_commands.Range[int, 1, MAX_COMBATANTS]]
Anyone = Annotated[str, Suggested(lambda play, _: names(nameable(play)))]
Controlled = Annotated[str, Suggested(lambda play, _: names(filter(play.controls, nameable(play))))]
Combatant = Annotated[str, Suggested(lambda play, _: names(play.table.combatants()))]
Target = Annotated[str, Suggested(targets)]
Rollable = Annotated[str, Suggested(rollable)]
Several = Annotated[
    str, Suggested(lambda play, typed: after_commas(typed.who, names(play.table.known())))
]
Rounds = Annotated[int, app_commands.Range[int, 1, MAX_ROUNDS]]
Condition = Annotated[str, Suggested(lambda play, _: play.game.conditions())]
OpenGoal = Annotated[
    str, Suggested(lambda play, _: [g.name for g in goals.within_reach(play.table)])
]
SheetText = Annotated[str, app_commands.Range[str, 1, SHEET_LIMIT]]
