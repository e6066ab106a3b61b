"""What one channel holds: a scene, and the conflict inside it."""

from pydantic import Field

from rules.message import Text, _
from rules.model import AnyKind, Model
from rules.state.game_state import GameState
from rules.state.goal import MAX_GOALS, Goal
from rules.state.prompt import Prompt
from rules.state.upgrades import Fields, from_schema_1
from rules.text import NAME_LIMIT

MAX_COMBATANTS = 60
MAX_PROMPTS = 300


class Seat(Model):
    character: str
    initiative: int | None = None
    acted: bool = False
    away: bool = False


class Conflict(Model):
    id: str
    name: str = Field(max_length=NAME_LIMIT)
    """Blank if the GM gave none. A sentence takes `called` or `title`."""
    state: AnyKind[GameState]
    seats: tuple[Seat, ...] = Field(default=(), max_length=MAX_COMBATANTS)
    """In turn order. A wholly secret foe has no seat until it is unveiled."""
    round: int = Field(default=1, ge=1)
    turn: str | None = None
    """Whose turn it is, in a game that takes turns."""
    acted_and_left: tuple[str, ...] = ()
    """This round, so that joining again buys no second turn."""

    def seat(self, character: str) -> Seat | None:
        for seat in self.seats:
            if seat.character == character:
                return seat
        return None

    @property
    def title(self) -> Text:
        return self.name or _("The conflict")

    @property
    def called(self) -> Text:
        """Its name, in the middle of a sentence."""
        return self.name or _("the conflict")

    @property
    def moment(self) -> str:
        """Names this turn, so that a button meant for it cannot end the next one."""
        return f"{self.id[:4]}.{self.round}.{self.turn or ''}"


@from_schema_1("scene")
def _no_default_name(fields: Fields) -> None:
    match fields.get("conflict"):
        case {"name": "The conflict"}:
            fields["conflict"]["name"] = ""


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
