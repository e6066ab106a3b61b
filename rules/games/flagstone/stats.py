"""A Flagstone character: what the player writes down, and what a conflict does to it."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from rules.games.flagstone.ranks import BARE, ORDINARY, Rank, Rating
from rules.message import LabelledEnum, _
from rules.model import Model
from rules.state.game_state import Sheet
from rules.text import Name, pick

MAX_ABILITIES = 24
MAX_WAYS = 8
WALK = "walk"
MAX_POOL = 9999
MAX_MODIFIER = 999
MAX_HITS = 30
POOLS = {
    "health": _("Health"),
    "stamina": _("Stamina"),
    "mana": _("Mana"),
    "fade": _("Fade"),
    "breath": _("Breath"),
}
SENSES = {"sight": _("sight"), "hearing": _("hearing"), "smell": _("smell")}

Modifier = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Count = Annotated[int, Field(ge=0, le=MAX_MODIFIER)]
Ranks = Annotated[int, Field(ge=0, le=6)]
Timers = Annotated[tuple[Annotated[int, Field(ge=1)], ...], Field(max_length=MAX_HITS)]


class Domain(LabelledEnum):
    PHYSICAL = "physical", _("physical")
    SOCIAL = "social", _("social")
    MENTAL = "mental", _("mental")
    MAGICAL = "magical", _("magical")
    FADE = "fade", _("fade")


class Use(StrEnum):
    """What kind of action it is, which decides the penalties that reach it."""

    STRIKE = "strike"
    WIELD = "wield"
    UTILIZE = "utilize"
    MOVEMENT = "movement"
    SIGHT = "sight"
    HEARING = "hearing"
    SMELL = "smell"
    OTHER = "other"


class Attribute(LabelledEnum):
    """What initiative is rolled with, and what governs an action."""

    HEALTH = "Health", _("Health")
    STAMINA = "Stamina", _("Stamina")
    MANA = "Mana", _("Mana")
    FADE = "Fade", _("Fade")
    MOVEMENT = "Movement", _("Movement")

    def rating(self, sheet: "Stats") -> Rating:
        return sheet.speed if self is Attribute.MOVEMENT else sheet.pool(self.name.lower()).rating


class Consult(StrEnum):
    """Which actions wait for this character to say whether they try to prevent them."""

    OFF = "off"
    ME = "me"
    ALL = "all"


class Pool(Model):
    now: int = Field(default=14, ge=-MAX_POOL, le=MAX_POOL)
    most: int = Field(default=14, ge=0, le=MAX_POOL)
    rating: Rating = ORDINARY


class Defence(Model):
    prevention: Modifier = 0
    avoidance: Modifier = 0
    mitigation: Modifier = 0


_NO_DEFENCE = Defence()


class Ability(Model):
    name: Name
    rating: Rating | None = None
    """Without one it is a trained action: the loadout's rating, and no Potency on the roll."""
    cost: Count | None = None
    bonus: Modifier = 0
    domain: Domain = Domain.PHYSICAL
    use: Use | None = None
    heals: bool = False
    attribute: Attribute | None = None


BASIC_ACTION = Ability(name="basic")


class Wounds(Model):
    """The secondary effects of called shots."""

    arm: Timers = ()
    """For each hit, how many of the victim's turns it still lasts."""
    hand: Timers = ()
    """The same for heads, hands and feet."""
    leg: Ranks = 0
    withering: Ranks = 0
    sight: Count = 0
    hearing: Count = 0
    smell: Count = 0


class Stats(Sheet):
    """A sheet's fields. `FlagstoneSheet` adds reading and writing them as text."""

    health: Pool = Pool()
    stamina: Pool = Pool()
    mana: Pool = Pool()
    fade: Pool = Pool()
    breath: Pool = Pool()
    msr: Rating = ORDINARY
    ways: dict[Name, Rating] = Field(default={}, max_length=MAX_WAYS)
    """The MSR of each way of moving but walking."""
    loadout: Rank = Rank.E
    loadout_rating: Rating = BARE
    size: Rank = Rank.C
    defences: dict[Domain, Defence] = {}
    abilities: tuple[Ability, ...] = Field(default=(), max_length=MAX_ABILITIES)
    initiative: Modifier = 0
    repeat_penalty: Count = 2
    compensating_sense: bool = False
    consult: Consult = Consult.OFF

    moving: str = WALK
    winded: Rank | None = None
    temporary_breath: Count = 0
    catching_breath: bool = False
    disturbed: bool = False
    """They have moved, acted or been attacked since they stopped to catch their breath."""
    wounds: Wounds = Wounds()
    avoidance_lost: int = 0
    """To goals, in every domain, until the conflict ends."""

    @property
    def dying(self) -> bool:
        return self.health.now <= 0

    @property
    def msrs(self) -> dict[str, Rating]:
        return {WALK: self.msr, **self.ways}

    @property
    def speed(self) -> Rating:
        """The MSR of the way that they are moving, less what has been lost to leg wounds."""
        return self.msrs[self.moving].lowered(self.wounds.leg)

    def pool(self, name: str) -> Pool:
        pool: Pool = getattr(self, name)
        return pool

    def defence(self, domain: Domain) -> Defence:
        return self.defences.get(domain, _NO_DEFENCE)

    def breath_cost(self, ability: Ability) -> int:
        """An ability with no Breath Cost of its own goes by its Potency."""
        potency = (ability.rating or self.loadout_rating).potency
        return potency if ability.cost is None else ability.cost

    def with_pool(self, name: str, now: int) -> Self:
        """Only Health goes below 0, and no pool above its maximum. Breath ends Winded E."""
        pool = self.pool(name)
        now = max(-MAX_POOL if name == "health" else 0, min(now, pool.most))
        eased = name == "breath" and now > 0 and self.winded is Rank.E
        return self.evolve(**{name: pool.evolve(now=now)}, winded=None if eased else self.winded)

    def with_defence(self, domain: Domain, **changes: int) -> Self:
        defences = self.defences | {domain: self.defence(domain).evolve(**changes)}
        return self.evolve(defences={d: one for d, one in defences.items() if one != Defence()})

    def with_wounds(self, **changes: object) -> Self:
        return self.evolve(wounds=self.wounds.evolve(**changes))

    def with_way(self, way: str, msr: Rating | None) -> Self:
        if way == WALK:
            return self.evolve(msr=msr or ORDINARY)
        ways = {name: rating for name, rating in (self.ways | {way: msr}).items() if rating}
        return self.evolve(ways=ways, moving=self.moving if self.moving in ways else WALK)

    def moving_by(self, typed: str) -> Self:
        return self.evolve(
            moving=pick(typed, ((way, way) for way in self.msrs), _("way of moving"))
        )

    def rested(self) -> Self:
        sheet = self.evolve(winded=None, catching_breath=False, disturbed=False)
        return sheet.with_pool("breath", MAX_POOL)

    def restored(self) -> Self:
        full = {name: self.pool(name).evolve(now=self.pool(name).most) for name in POOLS}
        return self.rested().evolve(wounds=Wounds(), **full)
