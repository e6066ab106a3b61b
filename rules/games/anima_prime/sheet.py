"""The sheets of player characters and of adversity."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import parts, pasting
from rules.games.anima_prime.parts import (
    AdversityType,
    Count,
    Eidolon,
    Label,
    Part,
    Pool,
    Positive,
    Power,
    Skill,
    Trait,
    with_part,
)
from rules.message import _
from rules.sheets import Entry, Gauge
from rules.state.character import Character
from rules.state.game_state import Sheet, out_of_range
from rules.text import adjusted, fold, pick

FULL_SET = 3
"""Of skills, and of traits."""
UNNAMED_SKILLS = (
    Skill(name="Major", rating=4),
    Skill(name="Middle", rating=3),
    Skill(name="Minor", rating=2),
)
_LISTS = ("skills", "traits", "powers", "eidolons")
_EARNED = {"marked", "checked", "wounds", "pools"}
"""What play puts on a part, and pasting it again leaves alone."""
_SWITCHES = {"weak_spot": "weak spot", "soulbound_weapon": "soulbound weapon"}


class Fighter(Sheet):
    """What both sides have."""

    keywords = pasting.KEYWORDS

    skills: tuple[Skill, ...] = Field(default=(), max_length=6)
    powers: tuple[Power, ...] = Field(default=(), max_length=15)
    action: Count = parts.ACTION_CAP
    strike: Pool = 0
    charge: Count = 0
    action_cap: Positive = parts.ACTION_CAP
    charge_cap: Positive = parts.CHARGE_CAP
    defense: Positive = parts.DEFENSE
    defense_lost: int = 0
    """To goals, until the conflict ends."""
    wounds: Count = 0
    wound_limit: Positive = parts.WOUND_LIMIT
    tokens: Pool = 0
    weak_spot: bool = False
    soulbound_weapon: bool = False

    @model_validator(mode="after")
    def _within_caps(self) -> Self:
        if self.action > self.action_cap:
            raise ValueError(
                _("the Action Pool holds {cap}, unless you raise its cap", cap=self.action_cap)
            )
        if self.charge > self.charge_cap:
            raise ValueError(
                _("the Charge Pool holds {cap}, unless you raise its cap", cap=self.charge_cap)
            )
        return self

    @property
    def defeated(self) -> bool:
        return self.wounds >= self.wound_limit

    @property
    def defense_left(self) -> int:
        return max(1, self.defense - self.defense_lost)

    def gained(self, action: int = 0, strike: int = 0, charge: int = 0, tokens: int = 0) -> Self:
        """Whatever is over a cap is lost."""
        return self.evolve(
            action=min(self.action + action, self.action_cap),
            strike=min(self.strike + strike, parts.MAX_POOL),
            charge=min(self.charge + charge, self.charge_cap),
            tokens=min(self.tokens + tokens, parts.MAX_POOL),
        )

    def numbers(self) -> dict[str, int | str]:
        listed = {name: int(getattr(p, key)) for name, (_among, p, key) in self._listed().items()}
        return {name: self.number(name) for name in pasting.NUMBERS} | listed

    def number(self, field: str) -> int | str:
        if field not in pasting.NUMBERS:
            return super().number(field)
        return int(getattr(self, "defense_left" if field == "defense" else field.replace(" ", "_")))

    def field_named(self, typed: str) -> str:
        return typed if typed in pasting.NUMBERS else super().field_named(typed)

    def with_number(self, field: str, typed: str) -> Self:
        value = adjusted(int(self.number(field)), typed)
        if field in pasting.NUMBERS:
            lost = self.defense_lost if field == "defense" and value > 0 else 0
            return self.with_fields({field.replace(" ", "_"): value + lost})
        among, part, key = self._listed()[field]
        if key == "checked" and value not in (0, 1):
            raise RuleError(_("A trait is 1 when it is checked, and 0 when it is not."))
        return self.evolve(**{among: with_part(getattr(self, among), part.evolve(**{key: value}))})

    def as_text(self) -> str:
        """Without the pools, which play may change while the form is open."""
        lines = [f"skill {skill.name} {skill.rating}" for skill in self.skills]
        lines += [f"defense {self.defense}", f"wound limit {self.wound_limit}"]
        if (self.action_cap, self.charge_cap) != (parts.ACTION_CAP, parts.CHARGE_CAP):
            lines += [f"action cap {self.action_cap}", f"charge cap {self.charge_cap}"]
        lines += [f"power {power.name} {power.terms}" for power in self.powers]
        return "\n".join(lines + [name for key, name in _SWITCHES.items() if getattr(self, key)])

    def understood(self, entries: list[Entry]) -> Iterator[Entry]:
        return pasting.statements(entries)

    def spelt(self, name: str) -> str:
        return pasting.spelt(name)

    def gauges(self) -> dict[str, Gauge]:
        return {
            "action": Gauge(self.action, self.action_cap),
            "wounds left": Gauge(max(self.wound_limit - self.wounds, 0), self.wound_limit),
        }

    def spendable(self) -> dict[str, Gauge]:
        return {
            "action": Gauge(self.action, self.action_cap),
            "strike": Gauge(self.strike, parts.MAX_POOL),
            "charge": Gauge(self.charge, self.charge_cap),
            "tokens": Gauge(self.tokens, parts.MAX_POOL),
        }

    def holding(self, pool: str, now: int) -> Self:
        return self.evolve(**{pool: now})

    def with_entries(self, entries: list[Entry], form: bool) -> Self:
        """All at once, as a pool and its cap bound each other."""
        paste, sheet = pasting.meaning(entries), self
        if strangers := [key for key in (*paste.fields, *paste.parts) if not hasattr(self, key)]:
            raise RuleError(_("This kind of sheet has no {key}. Leave that out.", key=strangers[0]))
        for name in paste.dropped:
            sheet = sheet._without(name)
        lists = {among: sheet._merged(among, new) for among, new in paste.parts.items()}
        try:
            return sheet.with_fields(paste.fields | lists)
        except ValidationError as error:
            where = error.errors()[0]["loc"]
            what = str(where[0]).replace("_", " ") if where else _("the pools")
            raise out_of_range(what, error) from None

    def with_fields(self, fields: dict[str, Any]) -> Self:
        """A pool shrinks with its cap."""
        pools = {
            pool: min(getattr(self, pool), max(cap, 0))
            for pool in ("action", "charge")
            if (cap := fields.get(f"{pool}_cap")) is not None
        }
        return self.evolve(**pools | fields)

    def _listed(self) -> dict[str, tuple[str, Part, str]]:
        """The numbers inside the lists: each one's list, part and field."""
        return {
            f"{among[:-1]} {part.name}{suffix}".replace("_", " "): (among, part, key)
            for among, key, suffix in (
                ("skills", "rating", ""),
                ("traits", "checked", ""),
                ("eidolons", "wounds", " wounds"),
            )
            for part in getattr(self, among, ())
        }

    def _merged(self, among: str, new: list[Part]) -> list[Part]:
        """A full set of skills or traits replaces the old one; fewer join it."""
        old: dict[str, Part] = {fold(part.name): part for part in getattr(self, among)}
        replaces = among in ("skills", "traits") and len(new) >= FULL_SET
        if among == "skills" and not any(fold(skill.name) in old for skill in new):
            unnamed = {fold(skill.name) for skill in type(self).model_fields[among].default}
            replaces |= old.keys() == unnamed
        merged = [] if replaces else list(old.values())
        for part in new:
            was = old.get(fold(part.name), part)
            merged = with_part(merged, part.evolve(**was.model_dump(include=_EARNED)))
        return merged

    def _without(self, typed: str) -> Self:
        changes: list[tuple[str, dict[str, object]]] = [
            (name, {key: False}) for key, name in _SWITCHES.items()
        ]
        changes += [
            (key, {key: ""}) for key in ("passion", "concept", "mark") if hasattr(self, key)
        ]
        for among in _LISTS:
            have = getattr(self, among, ())
            changes += [(p.name, {among: [q for q in have if q is not p]}) for p in have]
        return self.evolve(**pick(typed, changes, _("entry")))


class Hero(Fighter):
    kind: Literal["anima-prime.hero"] = "anima-prime.hero"

    skills: tuple[Skill, ...] = Field(default=UNNAMED_SKILLS, max_length=6)
    concept: str = Field(default="", max_length=200)
    mark: str = Field(default="", max_length=200)
    traits: tuple[Trait, ...] = Field(default=(), max_length=5)
    passion: str = Field(default="", max_length=parts.LABEL_LIMIT)
    beloved: str | None = None
    """The character whom Love names."""
    eidolons: tuple[Eidolon, ...] = Field(default=(), max_length=5)

    def as_text(self) -> str:
        words = {"concept": self.concept, "mark": self.mark, "passion": self.passion}
        lines = [f"{key} {text}" for key, text in words.items() if text]
        lines += [super().as_text(), *(f"trait {trait.name}" for trait in self.traits)]
        return "\n".join(lines + [f"eidolon {e.name} {e.terms}" for e in self.eidolons])


class Adversity(Fighter):
    """Foes, allies and summoned eidolons."""

    kind: Literal["anima-prime.adversity"] = "anima-prime.adversity"

    skills: tuple[Skill, ...] = Field(
        default=(Skill(name="Fight", rating=parts.FOE_RATING),), max_length=6
    )
    type: AdversityType = AdversityType.INDIVIDUAL
    summoned: tuple[str, Label] | None = None
    """For an eidolon: its summoner, and its name on their sheet."""

    def as_text(self) -> str:
        return f"{super().as_text()}\ntype {self.type}"


def sheet_of(who: Character) -> Fighter:
    return who.sheet.as_a(Fighter)


def gain(play: Play, who: Character, **dice: int) -> Character:
    """Add to someone's pools and tokens, or take from them."""
    return play.change(who, sheet=sheet_of(play.fresh(who)).gained(**dice))
