"""What a creature can do: attacks, save actions, riders and spells."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.sheets.d20.compact import Bonus, Compact, Label, Small, Word

Success = Literal["none", "half", "basic"]


class Damage(Compact):
    dice: Annotated[str, StringConstraints(max_length=50)]
    """Dice and whole numbers, added or taken away: `2d6+3`, or `4`."""
    type: Word = ""
    """`healing` heals. Left blank, a rider's is the weapon's, and a higher slot's the spell's."""
    persistent: bool = False
    """Dealt on later turns, and not with the hit."""


Parts = Annotated[tuple[Damage, ...], Field(max_length=8)]
Labels = Annotated[tuple[Label, ...], Field(max_length=16)]


class Save(Compact):
    ability: Label
    """`str` to `cha`, or `fort`, `ref` or `will`."""
    dc: Small
    damage: Parts = ()
    success: Success = "none"
    """The damage taken on a success."""
    conditions: Labels = ()
    """Of a failure."""


class Cost(Compact):
    counter: Label
    amount: Annotated[int, Field(ge=1, le=999)] = 1


class Action(Compact):
    """With a `bonus` it is an attack, and any `save` follows a hit. With a `save` alone, the damage
    is the save's. With neither, `damage` is simply dealt. With no numbers it is a reminder.
    """

    name: Label
    bonus: Bonus | None = None
    damage: Parts = ()
    extra: Parts = ()
    """To offer on top of `damage`, as after a charge."""
    instead: Parts = ()
    """To offer in place of all `damage`, as with two hands."""
    conditions: Labels = ()
    """To offer, never to apply unasked: their provisos are not kept. May be `frightened 2`."""
    save: Save | None = None
    crit: Annotated[int, Field(ge=2, le=20)] = 20
    """The lowest face that is a critical."""
    traits: Labels = ()
    """Such as `agile`, `deadly d8`, `magical`, `ranged`, `concentration` or `legendary`."""
    rider: bool = False
    """It is added to another action's hit, as Sneak Attack is."""
    recharge: Annotated[int, Field(ge=0, le=6)] = 0
    """The lowest face of a d6 that brings it back."""
    cost: Cost | None = None
    level: Annotated[int, Field(ge=0, le=10)] = 0
    """It spends a slot of this level or higher."""
    higher: Parts = ()
    """Added once for `every` so many levels of the slot above its own."""
    every: Annotated[int, Field(ge=1, le=9)] = 1

    def trait(self, name: str) -> str | None:
        """`d8` for `deadly`, blank for `agile`, and None for a trait that it lacks."""
        for trait in self.traits:
            if f"{trait} ".startswith(f"{name} "):
                return trait[len(name) + 1 :]
        return None

    def added_at(self, slot: int) -> tuple[Damage, ...]:
        return self.higher * max(0, (slot - self.level) // self.every)


class Step(Compact):
    """Of a multiattack: so many uses, each of any one of these actions."""

    of: Annotated[Labels, Field(min_length=1)]
    count: Annotated[int, Field(ge=1, le=20)] = 1


Routine = Annotated[tuple[Step, ...], Field(min_length=1, max_length=10)]
