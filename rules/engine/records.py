"""What a move may look up, and what it may add, beyond its table."""

from dataclasses import dataclass
from typing import Protocol, TypeVar

from rules.message import Text
from rules.state.assets import Asset
from rules.state.campaign import Campaign
from rules.state.character import Character
from rules.state.log import LogPage, Outline, Passage
from rules.state.scene import Scene
from rules.state.secrets import Secret
from rules.state.table import Table

A = TypeVar("A", bound=Asset)

UNDO_DEPTH = 20
COVERED_EACH = 100
"""How many of one person's hidden rolls `/reveal` finds, for each `show`. Buttons find any."""


@dataclass(frozen=True, slots=True)
class Binding:
    """A channel or category joins a campaign."""

    place: int
    campaign: str


@dataclass(frozen=True, slots=True)
class Unbinding:
    """A campaign gives up all of its places."""

    campaign: str


@dataclass(frozen=True, slots=True)
class Erasure:
    """A campaign is deleted, with all that it holds."""

    campaign: str


@dataclass(frozen=True, slots=True)
class Forgetting:
    """The move is part of erasing a person, so it cannot be undone."""


@dataclass(frozen=True, slots=True)
class Imported:
    """A campaign arrives whole. Its log is already in the journal."""

    campaign: str


@dataclass(frozen=True, slots=True)
class Relocation:
    """A parked place is given up, and its log becomes this channel's."""

    place: int


@dataclass(frozen=True, slots=True)
class RightsChange:
    """The move changed who is a GM and nothing else, so undo passes over it."""


@dataclass(frozen=True, slots=True)
class Retractable:
    """The move only said something. Its maker can undo it, until someone else speaks here."""


@dataclass(frozen=True, slots=True)
class AssetChange:
    key: str
    asset: Asset | None
    """None deletes it."""


@dataclass(frozen=True, slots=True)
class Reveal:
    secret: str


@dataclass(frozen=True, slots=True)
class Spending:
    """A roll's next step is taken. Undo does not give it back."""

    roll: str


@dataclass(frozen=True, slots=True)
class Drawing:
    """A card was drawn, which is as hard to take back as a roll."""


@dataclass(frozen=True, slots=True)
class Macro:
    name: str
    dice: str | None
    """None deletes it."""


@dataclass(frozen=True, slots=True)
class RecentRoll:
    """Notation to suggest to the actor next time."""

    dice: str


@dataclass(frozen=True, slots=True)
class Undoing:
    action: int


Record = (
    Binding
    | Unbinding
    | Erasure
    | Forgetting
    | Imported
    | Relocation
    | RightsChange
    | Retractable
    | AssetChange
    | Secret
    | Reveal
    | Spending
    | Drawing
    | Macro
    | RecentRoll
    | Undoing
)


@dataclass(frozen=True, slots=True)
class PastAction:
    id: int
    user: int
    line: Text
    rolled: bool
    private: bool
    earlier: Table | None
    """The table without it, unless something that it changed has changed again."""


class Records(Protocol):
    """Every answer is confined to the actor's own server."""

    def campaigns(self) -> list[Campaign]: ...

    def table(self, campaign: str) -> Table | None: ...

    def places(self, campaign: str) -> list[int]:
        """The channels and categories bound to a campaign."""

    def fallen_count(self, campaign: str) -> int: ...

    def fallen(self, campaign: str, start: int, most: int) -> list[Character]:
        """In the order that they fell."""

    def parked_scene(self, campaign: str, place: int) -> Scene | None: ...

    def parked_places(self, campaign: str) -> list[int]:
        """Those of an import that have no channel yet, busy or not."""

    def last_lines(self, campaign: str, places: range) -> dict[int, Text]:
        """The newest entry in the log of each of these places that has one."""

    def secret(self, id: str) -> Secret | None:
        """A hidden roll made in this channel, or a Fate roll or a shuffle of this server."""

    def covered_rolls(self) -> list[Secret]:
        """Each person's newest hidden rolls here that await a reveal, Fate rolls aside."""

    def covered_shuffles(self, campaign: str, label: str) -> list[str]:
        """The ids of those with that label that are not yet revealed."""

    def seal_count(self, user: int) -> int:
        """How many hidden rolls a player has made in this channel."""

    def is_spent(self, roll: str) -> bool:
        """Whether that roll's next step has been taken."""

    def macros(self) -> dict[str, str]:
        """The actor's saved rolls, which follow them from server to server."""

    def log(self, gm_of: str | None, start: int | None, since_mine: bool) -> LogPage:
        """A page of this channel's journal, with the private entries of the campaign named."""

    def story_outline(self, campaign: str | None, before: float | None, most: int) -> list[Outline]:
        """The newest passages that everyone in this channel was told, oldest first."""

    def passages(self, ids: list[int]) -> list[Passage]: ...

    def asset(self, campaign: str, kind: type[A], id: str) -> A | None: ...

    def assets(self, campaign: str, kind: type[A]) -> list[A]: ...

    def asset_ids(self, campaign: str, kind: type[Asset]) -> list[str]: ...

    def asset_count(self, campaign: str, kind: type[Asset], maker: str) -> tuple[int, int]:
        """How many there are, and how many of them that maker's."""

    def last_action(self, private_too: bool) -> PastAction | None:
        """This channel's newest action that changed the table and is not undone."""
