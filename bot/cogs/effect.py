"""/effect"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cogs.base import GroupCog
from bot.cogs.decorators import narrated
from bot.cogs.options import Combatant, Condition, Controlled, Rounds, nameable
from bot.cogs.transformers import Suggested
from rules.engine.play import Play
from rules.moves import effects
from rules.moves.character_lookup import find_any
from rules.state.character import Edge


def _borne(play: Play, typed: app_commands.Namespace) -> list[str]:
    return [effect.name for effect in find_any(play, typed.who or "").effects]


def _bearers(play: Play, _typed: app_commands.Namespace) -> list[str]:
    return [who.name for who in nameable(play) if play.game.takes_proposals or play.controls(who)]


Bearer = Annotated[str, Suggested(_bearers)]
Borne = Annotated[str, Suggested(_borne)]


@app_commands.guild_only()
class EffectCog(GroupCog, group_name="effect"):
    """Conditions and effects, which can run out by themselves."""

    @app_commands.command()
    @narrated
    async def add(
        self,
        interaction: Interaction,
        who: Bearer,
        name: Condition,
        rounds: Rounds | None = None,
        ends: Edge | None = None,
        turn: Combatant | None = None,
    ) -> None:
        """Put an effect on someone.

        Args:
            who: One name, or several with commas between
            name: What it is called
            rounds: How long it lasts; until removed if left out
            ends: At the start or the end of a turn; the end if left out
            turn: On whose turn it ends; their own if left out
        """
        await self.dispatcher.play(interaction, effects.add, who, name, rounds, ends, turn)

    @app_commands.command()
    @narrated
    async def remove(self, interaction: Interaction, who: Controlled, name: Borne) -> None:
        """End an effect.

        Args:
            who: Who has it
            name: Which effect
        """
        await self.dispatcher.play(interaction, effects.remove, who, name)
