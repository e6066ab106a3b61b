"""A character's or a monster's numbers."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated, Literal, Protocol, Self, TypeVar

from pydantic import Field

from rules.errors import RuleError
from rules.message import _
from rules.sheets.d20.actions import Action, Cost, Labels, Routine
from rules.sheets.d20.compact import Bonus, Compact, Label, Points, Small, Word
from rules.sheets.d20.words import PHYSICAL, SHORT, SKILLS, Game, modifier_of, rolled_for
from rules.sheets.local_names import english, translations
from rules.text import fold

MAX_ENTRIES = 300

Rest = Literal["turn", "short", "long", "never"]
DefenseKind = Literal["resist", "weak", "immune"]
_RESTS: tuple[Rest, ...] = ("turn", "short", "long", "never")
_SLOT = re.compile(r"\bslot ([0-9]+)$")


class Counter(Compact):
    name: Label
    """Those that the rules use are `slot 3`, `pact slot 3`, `hit dice d10`, `legendary actions`,
    `legendary resistance` and `focus`."""
    most: Points
    used: Points = 0
    rest: Rest = "long"
    """The shortest break that refills it. `turn` is the start of its owner's."""

    @property
    def left(self) -> int:
        return max(0, self.most - self.used)

    @property
    def slot(self) -> int | None:
        """The level of the spell slots that it counts."""
        found = _SLOT.search(self.name)
        return int(found[1]) if found else None

    @property
    def hit_die(self) -> int | None:
        found = re.fullmatch("hit dice d([0-9]+)", self.name)
        return int(found[1]) if found else None


class Defense(Compact):
    kind: DefenseKind
    """`weak` is also 5e's vulnerability."""
    to: Label
    """A damage type, a condition, a material, a trait, `physical` or `all`."""
    amount: Points = 0
    unless: Labels = ()
    """Types, or an attack's traits, that get past it: `magical`, `silver`."""
    during: Word = ""
    """It holds only under the effect of this name, such as `rage`."""

    def covers(
        self, type: str, traits: Collection[str] = (), effects: Collection[str] = ()
    ) -> bool:
        """Whether it bears on damage from an attack with `traits`, to one under `effects`."""
        words = {type, *traits, "all", *(["physical"] if type in PHYSICAL else [])}
        holds = not self.during or self.during in map(fold, effects)
        return holds and self.to in words and words.isdisjoint(self.unless)


class Creature(Compact):
    game: Game
    level: Bonus | None = None
    challenge: Word = ""
    ac: Small | None = None
    max_hp: Annotated[Points, Field(ge=1)] | None = None
    hp_dice: Word = ""
    damage: Points = 0
    temp_hp: Points = 0
    init: Bonus | None = None
    """Only where it was given: see `initiative`."""
    scores: dict[Label, Small] = {}
    modifiers: dict[Label, Bonus] = {}
    """Of the abilities that have no score."""
    saves: dict[Label, Bonus] = {}
    skills: dict[Label, Bonus] = {}
    """With Perception, lores and tools."""
    numbers: dict[Label, Annotated[int, Field(ge=-99, le=999_999)]] = {}
    """`spell dc`, `spell attack`, `class dc`, `prof`, `regeneration`, and any that a table adds."""
    defenses: tuple[Defense, ...] = ()
    actions: tuple[Action, ...] = ()
    multiattack: Annotated[tuple[Routine, ...], Field(max_length=6)] = ()
    """The routines to choose from."""
    counters: tuple[Counter, ...] = ()
    traits: tuple[Label, ...] = ()
    """Names alone, such as Pack Tactics."""

    @property
    def hp(self) -> int | None:
        most = self.max_hp
        return None if most is None else max(0, most - self.damage)

    @property
    def initiative(self) -> int | None:
        if self.init is not None:
            return self.init
        return self.modifier("dex") if self.game == "5e" else self.skills.get("perception")

    def modifier(self, ability: str) -> int | None:
        score = self.scores.get(ability)
        return self.modifiers.get(ability) if score is None else modifier_of(score)

    def save(self, ability: str) -> int | None:
        return self.saves.get(ability, self.modifier(ability))

    @property
    def names(self) -> list[str]:
        """Those that its player chose."""
        actions, counters = (a.name for a in self.actions), (c.name for c in self.counters)
        return [*self.numbers, *self.skills, *actions, *counters]

    def own_name(self, typed: str) -> str:
        name = fold(typed).replace("_", " ")
        return translations([name], self.names).get(name, name) if english(name) else name

    def check(self, typed: str) -> int | None:
        return self.bonus(self.own_name(typed))

    def bonus(self, name: str) -> int | None:
        """A skill that is not listed is untrained, and uses its ability."""
        if name in ("init", "initiative"):
            return self.initiative
        if short := SHORT.get(rolled_for(name)):
            is_save = " sav" in name or (short in self.saves and self.game == "pf2")
            return self.save(short) if is_save else self.modifier(short)
        if name in self.skills or (name, self.game) == ("perception", "pf2"):
            return self.skills.get(name)
        return self.modifier(SKILLS[self.game].get(name, ""))

    def action(self, name: str) -> Action | None:
        return named(self.actions, name)

    def counter(self, name: str) -> Counter | None:
        return named(self.counters, name)

    def spent(self, cost: Cost) -> Self:
        counter = self.counter(cost.counter)
        if counter is None or counter.left < cost.amount:
            left = counter.left if counter else 0
            raise RuleError(
                _(
                    "That takes {amount} of {counter}, which is at {left}.",
                    amount=cost.amount,
                    counter=cost.counter,
                    left=left,
                )
            )
        less = counter.evolve(used=counter.used + cost.amount)
        return self.evolve(counters=put(self.counters, less))

    def rested(self, rest: Rest) -> Self:
        """With full counters, where `rest` is long enough. Hit points are the game's affair."""
        refilled = _RESTS[: min(_RESTS.index(rest) + 1, _RESTS.index("never"))]
        return self.evolve(
            counters=[c.evolve(used=0) if c.rest in refilled else c for c in self.counters]
        )

    @property
    def size(self) -> int:
        """In entries, as they are typed."""
        fields = [value for key, value in self if key not in ("game", "damage", "hp_dice")]
        return sum(
            len(v) if isinstance(v, dict | tuple) else v not in (None, "", 0) for v in fields
        )

    def checked(self) -> Self:
        if self.size > MAX_ENTRIES:
            raise RuleError(
                _(
                    "A sheet holds up to {most} entries, and that makes {size}. Leave some out.",
                    most=MAX_ENTRIES,
                    size=self.size,
                )
            )
        return self


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def named(things: Iterable[N], name: str) -> N | None:
    wanted = fold(name)
    for thing in things:
        if fold(thing.name) == wanted:
            return thing
    return None


def put(things: Iterable[N], new: N) -> tuple[N, ...]:
    """In the place of its namesake, or else last."""
    return tuple({fold(thing.name): thing for thing in (*things, new)}.values())


def merged(old: Creature, new: Creature) -> Creature:
    """The numbers of `new`, with what was spent still spent. What `new` lacks stays, since players
    type in what an import misses; so a weapon that was sold has to be removed by hand.
    """
    if old.game != new.game:
        return new
    fields = dict(old) | {key: value for key, value in new if value not in (None, "", ())}
    for key in ("scores", "modifiers", "skills", "saves", "numbers"):
        fields[key] = getattr(old, key) | getattr(new, key)
    fields["scores"] = {a: n for a, n in fields["scores"].items() if a not in new.modifiers}
    fields["modifiers"] = {
        a: n for a, n in fields["modifiers"].items() if a not in fields["scores"]
    }
    if old.hp is not None:
        # A smaller maximum fells nobody who was on their feet, and a larger one raises nobody.
        most = fields["max_hp"]
        fields["damage"] = min(old.damage, most - 1) if old.hp else most
        fields["temp_hp"] = old.temp_hp
    actions, counters = old.actions, old.counters
    for action in new.actions:
        if was := old.action(action.name):
            kept = [t for t in was.traits if action.trait(t.split()[0]) is None]
            action = action.evolve(traits=(*action.traits, *kept)[:16])
        actions = put(actions, action)
    for counter in new.counters:
        used = (old.counter(counter.name) or counter).used
        counters = put(counters, counter.evolve(used=min(used, counter.most)))
    defenses = {(d.kind, d.to): d for d in (*old.defenses, *new.defenses)}.values()
    traits = dict.fromkeys((*old.traits, *new.traits))
    lists = {"actions": actions, "counters": counters, "defenses": defenses, "traits": traits}
    return old.evolve(**fields | {key: tuple(value) for key, value in lists.items()}).checked()
