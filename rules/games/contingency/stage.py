"""What a scene and an Act hold."""

from typing import Any, Literal, Self

from rules.engine.play import Play
from rules.games.contingency.house_rules import NEWCOMER_TOKENS
from rules.games.contingency.sheet import MAX_TOKENS, Tokens
from rules.model import Model
from rules.state.character import MAX_CHARACTERS
from rules.state.game_state import GameState
from rules.state.table import Table
from rules.stored_message import StoredText


class Aid(Model):
    """An assistant's die, waiting for the roll that it was declared for."""

    by: str
    name: StoredText
    hinders: bool


class Stage(GameState):
    kind: Literal["contingency.scene"] = "contingency.scene"

    scene_tokens: Tokens = 0
    dealt: int = 0
    """How many player characters the scene pool has had a token for."""
    favoured: tuple[str, ...] = ()
    """Who has yet to use the +1d from Leave It To Fate."""
    aid: dict[str, Aid] = {}
    """By the character who will roll."""

    def numbers(self) -> dict[str, int | str]:
        return {"scene tokens": self.scene_tokens}

    def with_number(self, field: str, typed: str) -> Self:
        """Once the GM has corrected the pool, newcomers no longer add to it."""
        return super().with_number(field, typed).evolve(dealt=MAX_CHARACTERS)


class Act(GameState):
    kind: Literal["contingency.act"] = "contingency.act"

    act_tokens: Tokens = 1


def stage_of(table: Table) -> Stage:
    """A campaign's first characters are made mid-scene, and each brings their token."""
    stage = table.scene.state.as_a(Stage)
    late = sum(who.in_play for who in table.cast()) - stage.dealt
    if late <= 0:
        return stage
    tokens = min(stage.scene_tokens + late * int(table.rule(NEWCOMER_TOKENS)), MAX_TOKENS)
    return stage.evolve(scene_tokens=tokens, dealt=stage.dealt + late)


def act_of(table: Table) -> Act:
    return table.campaign.state.as_a(Act)


def change_stage(play: Play, **changes: Any) -> None:
    stage = stage_of(play.table).evolve(**changes)
    if stage != play.scene.state:
        play.change_scene(state=stage)
