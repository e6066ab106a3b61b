"""The goals of a conflict that only its GMs know of."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.state.assets import Asset
from rules.state.caps import SCENES, Cap
from rules.state.goal import MAX_GOALS, Goal


class HiddenGoals(Asset):
    """Its id is the conflict's. In the scene, they would block a player's undo, and so show."""

    kind: Literal["goals.hidden"] = "goals.hidden"
    cap: ClassVar[Cap] = SCENES

    goals: tuple[Goal, ...] = Field(min_length=1, max_length=MAX_GOALS)
