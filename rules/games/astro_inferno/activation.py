"""A character's latest check, with the [+] that it holds and the blow that it struck."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.weapons import MAX_VALUE, Weapon
from rules.message import LabelledEnum, Text, _, listed
from rules.model import Model
from rules.state.character import Character
from rules.state.prompt import Prompt
from rules.state.table import Table
from rules.state.upgrades import Fields, from_schema_1
from rules.stored_message import StoredText
from rules.text import Story


class Buy(LabelledEnum):
    DAMAGE = "damage", _("damage")
    TARGET = "target", _("target")
    ACTION = "action", _("action")
    ASPECT = "aspect", _("aspect")
    TRUTH = "truth", _("truth")


class Final(LabelledEnum):
    """The one purchase that `/astro spend` does not offer."""

    ENDING = "ending", _("the conflict ends")


class Mark(Model):
    """Someone whom a blow is aimed at. The name outlasts them."""

    id: str
    name: StoredText


class Blow(Model):
    weapon: Weapon
    typed_damage: int | None = None
    extra_damage: int = 0
    marks: tuple[Mark, ...]
    """A group of minions is here once for each head."""
    reach: int = 1
    """How many targets are paid for."""
    landed: int = 0
    """How many of the marks the GM has applied it to."""
    applied: int | None = None
    """The damage that it had then."""
    ruled: int | None = None
    """What the GM said that they really took, if that was something else."""
    given_up: bool = False

    @property
    def damage(self) -> int:
        base = self.weapon.dam if self.typed_damage is None else self.typed_damage
        return min(base + self.extra_damage, MAX_VALUE)

    @property
    def size(self) -> int:
        """It grows with every purchase, which tells a stale button from a fresh one."""
        return self.extra_damage + len(self.marks)

    def dealt_to(self, foe: str) -> int:
        """What has landed on them so far."""
        landed = any(mark.id == foe for mark in self.marks[: self.landed])
        return ((self.applied or 0) if self.ruled is None else self.ruled) if landed else 0

    @property
    def heads_to_hit(self) -> dict[str, int]:
        """Each mark that has damage coming, with how many of its heads are newly hit."""
        fresh = [mark.id for mark in self.marks[self.landed :]]
        stronger = [mark.id for mark in self.marks] if self.damage != self.applied else []
        return {id: fresh.count(id) for id in stronger + fresh}


class Activation(Prompt):
    kind: Literal["astro-inferno.activation"] = "astro-inferno.activation"
    about: ClassVar[Text] = _("spend [+]")
    optional: ClassVar[bool] = True

    check: Check
    said: Story = ""
    number: int = 1
    """Which of their checks in this verse it was."""
    paid_for: bool = True
    blow: Blow | None = None
    spent: tuple[tuple[Buy | Final, int], ...] = ()
    """Each purchase and its price. Its length tells a stale button from a fresh one."""
    granted: int = 0
    """The GM's correction to its [+]."""
    reserved: int = 0
    """The [+] from giving up damage, until an aspect or a truth uses it."""
    lapsed: bool = False
    """Its [+] are gone, and it is kept only until the GM applies its damage."""
    forfeited: int = 0
    """The unspent [+] of their check before."""

    @property
    def points(self) -> int:
        if self.lapsed:
            return 0
        gained = self.blow is not None and self.blow.given_up
        paid = sum([price for _, price in self.spent])
        return self.check.roll.points + self.granted + gained - paid

    @property
    def hit(self) -> Blow | None:
        """The blow, if it deals damage."""
        return (
            self.blow if self.blow and self.check.roll.passed and not self.blow.given_up else None
        )

    @property
    def unapplied(self) -> bool:
        return (hit := self.hit) is not None and bool(hit.heads_to_hit)

    @property
    def owed(self) -> bool:
        return self.unapplied

    def topic(self, characters: Mapping[str, Character]) -> Text:
        if self.hit is None or not self.unapplied:
            return self.about
        marks = listed(dict.fromkeys(mark.name for mark in self.hit.marks))
        return _(
            "{name}'s {damage} damage to {marks}",
            name=self.check.name,
            damage=self.hit.damage,
            marks=marks,
        )

    def without(self, who: Character) -> Self | None:
        """A hit outlasts its attacker, as it is the GM's to apply."""
        if self.unapplied and who.id in self.characters:
            return self.evolve(characters=(), lapsed=True)
        return super().without(who)


@from_schema_1("astro-inferno.activation")
def _upgrade(fields: Fields) -> None:
    spent = fields.get("spent")
    for purchase in spent if isinstance(spent, list) else ():
        match purchase:
            case ["the conflict ends", _price]:
                purchase[0] = Final.ENDING.value


class Revised(Event):
    """An activation has changed. `news` says how."""

    activation: Activation
    news: Text


def in_hand(table: Table) -> dict[str, Activation]:
    """By character: the activation whose points they can still spend."""
    return {
        one.characters[0]: one
        for one in reversed(table.prompts(Activation))
        if len(one.characters) == 1 and not one.lapsed
    }


def held_by(table: Table, who: Character) -> Activation | None:
    return in_hand(table).get(who.id)


def holding(play: Play, who: Character) -> Activation:
    held = held_by(play.table, who)
    if held is None:
        raise RuleError(
            _(
                "{who} holds no [+]. They come from a successful /astro check or attack, not "
                "from a defense, and lapse with the next check or verse.",
                who=who,
            )
        )
    return held


def reopened(play: Play, prompt: str) -> tuple[Character, Activation]:
    """The check that a button belongs to, and its roller."""
    held = play.table.prompt(prompt, Activation) if play.maybe_table else None
    if held is None or held.lapsed:
        raise RuleError(_("That check's [+] have lapsed. Press My turn on the board to act again."))
    who = play.fresh(play.prompt(prompt, Activation).characters[0])
    if not who.in_play:
        raise RuleError(_("{who} is out of play: {status}.", who=who, status=who.status))
    return who, held


def revise(play: Play, held: Activation, news: Text, /, **changes: Any) -> Activation:
    held = play.revise(held, **changes)
    play.emit(Revised(held, news))
    return held


def lapse(play: Play, who: Character | None = None) -> int:
    """Unspent [+] are lost: one character's, or everyone's. Returns how many."""
    lost = 0
    ending = set()
    for held in play.table.prompts(Activation):
        if held.lapsed or who is None or held.characters == (who.id,):
            lost += held.points
            if not held.unapplied:
                ending.add(held.id)
            elif not held.lapsed:
                play.revise(held, lapsed=True)
    play.drop(lambda one: one.id in ending)
    return lost


def forfeit(points: int) -> Text:
    """What a new roll has cost someone who still held [+]."""
    return _("{points} unspent [+] lost", points=points) if points else ""


def unapplied(table: Table) -> list[Activation]:
    """The hits that wait for the GM."""
    return [one for one in table.prompts(Activation) if one.unapplied]
