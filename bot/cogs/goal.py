"""/goal"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import GroupCog
from bot.cogs.decorators import acting, narrated
from bot.cogs.options import Combatant, Condition, Name, OpenGoal, Rollable, Rounds, Story
from bot.cogs.transformers import Chosen, Suggested
from bot.locales import ENGLISH
from rules.engine.play import Play
from rules.moves import goal_setting, goals, hidden_goals
from rules.state.clock import MAX_SEGMENTS
from rules.state.goal import MAX_CHANGE, MAX_DIFFICULTY
from rules.text import lookup


def _unruled(play: Play, _: object) -> list[str]:
    waiting = [prompt.goal for prompt in play.table.prompts(goals.RulingWanted)]
    return [goal.name for goal in waiting + goals.open_goals(play.table)]


def _hidden(play: Play, _: object) -> list[str]:
    return [goal.name for goal in hidden_goals.every(play)] if play.is_gm else []


def _all(play: Play, typed: object) -> list[str]:
    return [*(goal.name for goal in play.scene.goals), *_hidden(play, typed)]


def _pools(play: Play, typed: app_commands.Namespace) -> list[str]:
    seated = play.table.combatants() if play.is_gm else []
    who = lookup(typed.weakens or "", ((one.name, one) for one in seated))
    return [pool for one in ([who] if who else seated) for pool in one.sheet.spendable()]


Difficulty = Annotated[int, Range[int, 0, MAX_DIFFICULTY]]
By = Annotated[int, Range[int, -99, 99]]
AnyGoal = Annotated[str, Suggested(_all)]
HiddenGoal = Annotated[str, Suggested(_hidden)]
Pool = Annotated[str, Suggested(_pools)]
Change = Annotated[int, Range[int, -MAX_CHANGE, MAX_CHANGE]]
OpenClock = Annotated[str, Suggested(lambda play, _: [c.name for c in play.campaign.clocks])]
UnruledGoal = Annotated[str, Suggested(_unruled)]
Ruling = Annotated[goals.Ruling, Chosen(goals.Ruling, lambda one: ENGLISH.plain(one.label))]


@app_commands.guild_only()
class GoalCog(GroupCog, group_name="goal"):
    """Things to win in a conflict, besides the fight."""

    @app_commands.command()
    @narrated
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        difficulty: Difficulty,
        weakens: Combatant | None = None,
        by: By | None = None,
        after: AnyGoal | None = None,
        reversible: bool = False,
        adds: Condition | None = None,
        lifts: Condition | None = None,
        rounds: Rounds | None = None,
        otherwise: Story | None = None,
        pool: Pool | None = None,
        change: Change | None = None,
        clock: OpenClock | None = None,
        ticks: Range[int, -MAX_SEGMENTS, MAX_SEGMENTS] | None = None,
        secret: bool = False,
    ) -> None:
        """GM: put a goal on the board.

        Args:
            name: What is at stake
            difficulty: The number to beat; a tie fails
            weakens: Whom achieving it affects
            by: How much it weakens them; 1 if left out
            after: A goal that must be achieved first
            reversible: It can be won back, and lost again
            adds: A condition that it gives them
            lifts: A condition that it takes off them
            rounds: How long it stays open
            otherwise: What happens when the rounds run out
            pool: A pool of theirs that it changes
            change: What that pool gains, or with a minus loses
            clock: A clock that it ticks
            ticks: By how many segments; 1 if left out
            secret: Hide it until /goal reveal
        """
        await self.dispatcher.play(
            interaction,
            goal_setting.add,
            name,
            difficulty,
            weakens=weakens,
            by=by,
            after=after,
            reversible=reversible,
            adds=adds,
            lifts=lifts,
            rounds=rounds,
            otherwise=otherwise,
            pool=pool,
            change=change,
            clock=clock,
            ticks=ticks,
            secret=secret,
        )

    @app_commands.command()
    @narrated
    async def reveal(self, interaction: Interaction, goal: HiddenGoal) -> None:
        """GM: put a hidden goal on the board.

        Args:
            goal: Which goal
        """
        await self.dispatcher.play(interaction, goal_setting.reveal, goal)

    @app_commands.command()
    @acting
    async def attempt(
        self,
        interaction: Interaction,
        goal: OpenGoal,
        dice: Range[int, 0, 99] | None = None,
        skill: Rollable | None = None,
    ) -> None:
        """Roll for a goal.

        Args:
            goal: Which goal
            dice: How many dice to spend or roll, in games that count them
            skill: What you roll: a name from your sheet, or a number
        """
        await self.dispatcher.play(interaction, goals.attempt, goal, skill, dice)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        goal: AnyGoal,
        name: Name | None = None,
        difficulty: Difficulty | None = None,
        rounds: Rounds | None = None,
        by: By | None = None,
        change: Change | None = None,
    ) -> None:
        """GM: change an open goal.

        Args:
            goal: Which goal
            name: Its new name
            difficulty: Its new difficulty
            rounds: How much longer it stays open
            by: How much it weakens
            change: What its pool gains or loses
        """
        await self.dispatcher.play(
            interaction, goal_setting.edit, goal, name, difficulty, rounds, by, change
        )

    @app_commands.command()
    async def remove(self, interaction: Interaction, goal: AnyGoal) -> None:
        """GM: take a goal off the board.

        Args:
            goal: Which goal
        """
        await self.dispatcher.play(interaction, goal_setting.remove, goal)

    @app_commands.command()
    async def rule(
        self,
        interaction: Interaction,
        goal: UnruledGoal,
        ruling: Ruling | None = None,
        outcome: Story | None = None,
    ) -> None:
        """GM: rule on a goal that nobody achieved.

        Args:
            goal: Which goal
            ruling: What becomes of it
            outcome: How it turned out
        """
        await self.dispatcher.play(interaction, goals.rule_by_name, goal, ruling, outcome)
