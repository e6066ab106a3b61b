"""What one channel holds: a scene, and the conflict inside it."""

from pydantic import Field

from rules.model import AnyKind, Model
from rules.state.game_state import GameState
from rules.state.goal import MAX_GOALS, Goal
from rules.state.prompt import Prompt
from rules.text import Name

MAX_COMBATANTS = 60
MAX_PROMPTS = 300
UNNAMED = "The conflict"


class Seat(Model):
    character: str
    initiative: int | None = None
    acted: bool = False
    away: bool = False


class Conflict(Model):
    mentions = ("name",)

    id: str
    name: Name
    state: AnyKind[GameState]
    seats: tuple[Seat, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    """In turn order. A wholly secret foe has no seat until it is unveiled."""
    round: int = Field(default=1, ge=1)
    turn: str | None = None
    """Whose turn it is, in a game that takes turns."""
    acted_and_left: tuple[str, ...] = ()
    """This round, so that joining again buys no second turn."""

    def seat(self, character: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.character == character), None)

    @property
    def called(self) -> str:
        """Its name, in the middle of a sentence."""
        return UNNAMED.lower() if self.name == UNNAMED else self.name

    @property
    def moment(self) -> str:
        """Names this turn, so that a button meant for it cannot end the next one."""
        return f"{self.id[:4]}.{self.round}.{self.turn or ''}"


class Scene(Model):
    channel: int
    state: AnyKind[GameState]
    parents: tuple[int, ...] = ()
    """What the channel sat in at its last change, for moves and reminders from outside it."""
    number: int = 1
    conflict: Conflict | None = None
    goals: tuple[Goal, ...] = Field(default=(), max_length=2 * MAX_GOALS)
    prompts: tuple[AnyKind[Prompt], ...] = Field(default=(), max_length=MAX_PROMPTS)

    @property
    def waits(self) -> list[Prompt]:
        return [prompt for prompt in self.prompts if not prompt.optional]

    @property
    def busy(self) -> bool:
        return self.conflict is not None or bool(self.waits)
