"""Something to win in a conflict, besides beating the other side."""

from pydantic import Field

from rules.message import Text, spaced
from rules.model import Model
from rules.state.character import MAX_ROUNDS
from rules.stored_message import StoredText
from rules.text import Name, Story

MAX_GOALS = 40
"""Besides the opposites of reversible ones."""
MAX_DIFFICULTY = 99
MAX_CHANGE = 999


class Goal(Model):
    id: str
    name: Name
    difficulty: int = Field(ge=0, le=MAX_DIFFICULTY)
    after: str | None = None
    """The goal that must be achieved first."""
    reversible: bool = False
    reverses: str | None = None
    """For the opposite of a reversible goal: the name that it flips back to."""
    rounds: int | None = Field(default=None, ge=0, le=MAX_ROUNDS)
    otherwise: Story = ""
    """What happens if the rounds run out."""
    target: str | None = None
    """The character whom it weakens, or whose conditions it changes."""
    target_name: Name | None = None
    """For a foe or an ally, who is a new character each time that they are brought in."""
    by: int = 0
    pool: Name | None = None
    """One of the target's, which gains `change`."""
    change: int = Field(default=0, ge=-MAX_CHANGE, le=MAX_CHANGE)
    clock: str | None = None
    """The id of one of the table's clocks, which it ticks."""
    ticks: int = Field(default=0, ge=-MAX_CHANGE, le=MAX_CHANGE)
    adds: Name | None = None
    lasting: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)
    """The rounds that were left on a condition which it gives back."""
    lifts: Name | None = None
    achieved_by: StoredText | None = None
    outcome: StoredText = ""
    pending: bool = False
    """It was achieved while its target was away, and takes effect when they are back."""

    @property
    def open(self) -> bool:
        return self.achieved_by is None and self.rounds != 0

    @property
    def title(self) -> Text:
        return spaced(self.name, f"[{self.difficulty}]")
