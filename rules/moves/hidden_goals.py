"""Reading and keeping the hidden goals of this channel's conflict."""

from collections.abc import Sequence

from rules.engine.play import Play
from rules.moves import assets
from rules.state.goal import Goal
from rules.state.hidden_goals import HiddenGoals


def every(play: Play) -> tuple[Goal, ...]:
    """As they were when the move began."""
    stored = _stored(play)
    return stored.goals if stored else ()


def keep(play: Play, goals: Sequence[Goal]) -> None:
    if goals:
        assets.put(play, HiddenGoals(id=play.conflict.id, goals=tuple(goals)))
    elif stored := _stored(play):
        assets.remove(play, stored)


def _stored(play: Play) -> HiddenGoals | None:
    conflict = play.table.conflict
    return assets.get(play, HiddenGoals, conflict.id) if conflict else None
