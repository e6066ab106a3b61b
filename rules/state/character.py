"""Player characters, foes and allies."""

from enum import StrEnum
from typing import Literal, Self, TypeVar

from pydantic import Field

from rules.errors import RuleError
from rules.message import CharacterName, LabelledEnum, _
from rules.model import AnyKind, Model
from rules.state.counter import Counter, Counters, named
from rules.state.game_state import Sheet
from rules.state.upgrades import Fields, from_schema_1
from rules.text import Name, Story, fold

MAX_CHARACTERS = 100
MAX_EFFECTS = 20
MAX_ROUNDS = 10_000

S = TypeVar("S", bound=Sheet)
Edge = Literal["start", "end"]


class Side(StrEnum):
    PARTY = "party"
    ALLY = "ally"
    FOE = "foe"


class Secrecy(StrEnum):
    NONE = "none"
    STATS = "stats"
    ALL = "all"


class Status(LabelledEnum):
    ACTIVE = "active", _("active")
    CHOOSING = "choosing", _("choosing")
    EXITED = "exited", _("exited")
    BLAZING = "blazing", _("in a Blaze Of Glory")
    IN_FATES_HANDS = "fate", _("in Fate's hands")
    RETIRING = "retiring", _("retiring at the scene's end")
    RETIRED = "retired", _("retired")


_OUT_OF_PLAY = (Status.CHOOSING, Status.EXITED, Status.RETIRED)


@from_schema_1("character")
def _status_as_an_id(fields: Fields) -> None:
    match fields.get("status"):
        case "in a Blaze Of Glory":
            fields["status"] = "blazing"
        case "in Fate's hands":
            fields["status"] = "fate"
        case "retiring at the scene's end":
            fields["status"] = "retiring"


class Effect(Model):
    name: Name
    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)
    anchor: str | None = None
    """The character on whose turn it runs down; its bearer if there is none."""
    edge: Edge = "end"
    ticked: int = 0
    """The last round that counted against it."""


class FateRoll(Model):
    """All that the table may know of a covered roll."""

    id: str
    seal: str
    number: int
    conflict: str | None
    """The conflict whose close reveals it; without one, the scene's end does."""
    seen_by: str
    """The `fate-dm` rule when it was rolled."""
    shown: tuple[int, ...] = ()
    """The faces, if a reveal was undone: what was revealed stays revealed."""


class Ending(Model):
    died: bool
    final_moments: Story = ""


class Character(Model):
    id: str
    name: Name
    sheet: AnyKind[Sheet]
    side: Side = Side.PARTY
    owner: int | None = None
    maker: str = ""
    """The `Actor.tag` of whoever made it. Given away, it stays in their share."""
    namesake: int | None = None
    """The user whose own name it was given, for want of another."""
    secret: Secrecy = Secrecy.NONE
    channel: int | None = None
    """Where a foe or ally fights (none on the roster), or where a retirement is under way."""
    effects: tuple[Effect, ...] = Field(default=(), max_length=MAX_EFFECTS)
    counters: Counters = ()
    status: Status = Status.ACTIVE
    fate: FateRoll | None = None
    fates_rolled: int = 0
    ending: Ending | None = None

    @property
    def label(self) -> CharacterName:
        player = self.namesake or self.owner
        return CharacterName(self.id, self.name, player if self.is_pc else None)

    @property
    def is_pc(self) -> bool:
        return self.side is Side.PARTY

    @property
    def unseen(self) -> bool:
        """Players may not know that it exists: it is on the roster, or wholly secret."""
        return not self.is_pc and (self.channel is None or self.secret is Secrecy.ALL)

    @property
    def veiled(self) -> bool:
        """Players may not know its numbers."""
        return self.secret is not Secrecy.NONE or self.unseen

    @property
    def in_play(self) -> bool:
        return self.status not in _OUT_OF_PLAY

    def numbers(self) -> dict[str, int | str]:
        """The sheet's and the counters', which are one list to a player."""
        return self.sheet.numbers() | {one.name: one.value for one in self.beside_the_sheet()}

    def number(self, field: str) -> int | str:
        counters = {one.name: one.value for one in self.beside_the_sheet()}
        return counters[field] if field in counters else self.sheet.number(field)

    def field_named(self, typed: str) -> str:
        counter = named(self.beside_the_sheet(), typed)
        return counter.name if counter else self.sheet.field_named(typed)

    def corrected(self, field: str, typed: str) -> Self:
        """A copy with one of `numbers` changed to `7`, or by `+2` or `-3`."""
        if all(one.name != field for one in self.beside_the_sheet()):
            return self.evolve(sheet=self.sheet.corrected(field, typed))
        counters = [one.adjusted(typed) if one.name == field else one for one in self.counters]
        return self.evolve(counters=counters)

    @property
    def has_counters(self) -> bool:
        return bool(self.counters or self.sheet.counters())

    def all_counters(self) -> list[Counter]:
        """Where the sheet has a number of a counter's name, that number is its value."""
        on_sheet = {fold(name): n for name, n in self.sheet.numbers().items() if isinstance(n, int)}
        games = {
            fold(name): Counter(name=name, value=now, most=most or None)
            for name, (now, most, _least) in self.sheet.counters().items()
        }
        own = [
            Counter(name=one.name, value=on_sheet[name]) if name in on_sheet else one
            for one in self.counters
            if (name := fold(one.name)) not in games
        ]
        return [*games.values(), *own]

    def beside_the_sheet(self) -> list[Counter]:
        taken = {*map(fold, self.sheet.numbers())} if self.counters else ()
        return [one for one in self.counters if fold(one.name) not in taken]

    def sheet_as(self, kind: type[S]) -> S:
        if not isinstance(self.sheet, kind):
            if self.is_pc:
                raise RuleError(
                    _("That does not work for {who}, who is a player character.", who=self)
                )
            raise RuleError(
                _("That does not work for {who}, who is not a player character.", who=self)
            )
        return self.sheet
