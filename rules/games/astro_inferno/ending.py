"""Buying the truth "the conflict ends", and the end roll that follows."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import activation, checks, harm, spending
from rules.games.astro_inferno.activation import Activation, Final
from rules.games.astro_inferno.checks import Aim, Check
from rules.games.astro_inferno.d20 import HIGHEST_SUCCESS, Roll
from rules.games.astro_inferno.purchase import Ending, Purchase, restate
from rules.games.astro_inferno.sheets import Singer
from rules.message import LabelledEnum, Text, _
from rules.model import Model
from rules.moves import conflicts, seating
from rules.state.character import Character, Side
from rules.state.prompt import Lasts, Prompt
from rules.state.table import Table
from rules.state.upgrades import Fields, from_schema_1
from rules.stored_message import StoredText
from rules.text import clean_story, whole_number

PRICE = 3
SWING = 5


class Situation(LabelledEnum):
    ADVANTAGE = "advantage", _("Advantage")
    NEITHER = "neither", _("Neither")
    DISADVANTAGE = "disadvantage", _("Disadvantage")

    @classmethod
    def _missing_(cls, value: object) -> "Situation | None":
        """0.1.0 spelt these with a capital, in its buttons and its documents."""
        return cls.__members__.get(str(value).upper())

    @property
    def swing(self) -> int:
        return {Situation.ADVANTAGE: SWING, Situation.DISADVANTAGE: -SWING}.get(self, 0)


class EndGoal(Model):
    """The adversary with the lowest mortality, and what the buyer adds to it."""

    foe: StoredText
    mortality: int
    damage: int
    extra: int
    rivals: int
    """How many other adversaries it was compared with."""
    secret: bool
    """Some adversary's numbers are secret, so all of these are."""

    def goal(self, situation: Situation = Situation.NEITHER) -> int:
        return self.mortality + self.damage + self.extra + situation.swing

    def wasted(self, situation: Situation = Situation.NEITHER) -> int:
        """The extra [+] that only push the goal past what a die can use."""
        return min(max(self.goal(situation) - HIGHEST_SUCCESS, 0), self.extra)


class EndRoll(Prompt):
    """The conflict is over. Its die is kept, so that the GM can regrade it."""

    kind: Literal["astro-inferno.end-roll"] = "astro-inferno.end-roll"
    about: ClassVar[Text] = _("regrade the end roll")
    lasts: ClassVar[Lasts] = Lasts.SCENE
    optional: ClassVar[bool] = True

    purchase: Purchase
    terms: EndGoal
    situation: Situation
    check: Check
    was: StoredText = ""
    """The ruling or the result that this one replaces."""

    def graded(self, situation: Situation) -> Roll:
        return self.check.roll.evolve(goal=self.terms.goal(situation))


@from_schema_1("astro-inferno.end-roll")
def _upgrade(fields: Fields) -> None:
    if fields.get("was"):
        fields["was"] = f"The same die, {fields['was']}"


class Ruled(Event):
    ending: Ending
    ruling: Situation | None
    """None if the GM took the purchase back."""


def end_goal(table: Table, points: int) -> EndGoal | None:
    """As it will be once waiting damage has landed. None if that leaves nobody fighting."""
    foes = table.standing(Side.FOE)
    sheets = [(foe, harm.once_applied(table, foe)) for foe in foes]
    left = [(foe, sheet) for foe, sheet in sheets if not sheet.fallen]
    if not left:
        return None
    foe, sheet = min(left, key=lambda pair: pair[1].end_goal)
    return EndGoal(
        foe=foe.label,
        mortality=sheet.mortality,
        damage=sheet.highest_damage,
        extra=points - PRICE,
        rivals=len(left) - 1,
        secret=is_secret(table),
    )


def is_secret(table: Table) -> bool:
    return any(foe.veiled for foe in table.standing(Side.FOE))


def on_offer(table: Table, held: Activation) -> bool:
    return table.conflict is not None and held.points >= PRICE and not table.prompts(Ending)


def buy_as_typed(play: Play, attempt: str, points: int | None, strain: bool | None) -> None:
    """`/astro end`"""
    _require_unbought(play)
    who = seating.acting(play)
    held = activation.holding(play, who)
    purchase = _buy(play, who, held, attempt, points)
    play.ask(Ending(purchase=purchase if strain is None else purchase.evolve(may_strain=strain)))


def buy(play: Play, prompt: str, attempt: str = "", points: str = "") -> None:
    who, held = purchasable(play, prompt)
    purchase = _buy(play, who, held, attempt, whole_number(points) if points.strip() else None)
    activation.revise(play, play.prompt(prompt, Activation), "")
    play.ask(Ending(purchase=purchase))


def purchasable(play: Play, prompt: str) -> tuple[Character, Activation]:
    """Refuses before the player has typed their attempt."""
    who, held = activation.reopened(play, prompt)
    _require_unbought(play)
    _paid(play, held, PRICE)
    return who, held


def last_blow(play: Play, prompt: str) -> str:
    """The latest attack whose damage would land before the roll."""
    play.prompt(prompt, Ending)
    if not (waiting := activation.unapplied(play.table)):
        raise RuleError(_("That damage is already settled. Add more with /astro damage."))
    return waiting[-1].id


def settle_damage(play: Play, prompt: str, blow: str, amount: str = "") -> None:
    play.prompt(prompt, Ending)
    harm.land(play, blow, amount)
    restate(play)


def rule(play: Play, prompt: str, situation: Situation, shown: int | None = None) -> None:
    """The GM's ruling rolls the die, if the goal is as `shown`. Any outcome closes the conflict."""
    ending = play.answer(prompt, Ending)
    purchase = ending.purchase
    conflicts.require_nobody_choosing(play)
    play.emit(Ruled(ending, situation))
    terms = end_goal(play.table, purchase.points)
    if terms:
        checks.require_goal(shown, terms.goal(situation))
    for held in activation.unapplied(play.table):
        harm.land(play, held.id)
    if terms is None:
        play.note(_("No adversary is left fighting, so there is nothing to roll against."))
        conflicts.end(play)
        return
    roll = Roll(goal=terms.goal(situation), die=ending.die or play.dice.die(20))
    rolled = EndRoll(
        purchase=purchase,
        terms=terms,
        situation=situation,
        check=Check(name=purchase.name, aim=Aim(), roll=roll),
        was=_("The same die, kept through the undo") if ending.die else "",
    )
    play.ask(rolled)
    conflicts.end(
        play,
        _(
            "{name}'s end roll: {outcome}. “{attempt}”",
            name=purchase.name,
            outcome=roll.outcome,
            attempt=purchase.attempt,
        ),
    )


def keep_die(play: Play, undone: Table) -> None:
    """Undo has reopened the conflict. The die that the table saw is not rolled again."""
    dice = {one.purchase.activation: one.check.roll.die for one in undone.prompts(EndRoll)}
    for ending in play.table.prompts(Ending):
        if die := dice.get(ending.purchase.activation):
            play.revise(ending, die=die)


def regrade(play: Play, prompt: str, situation: Situation) -> None:
    play.require_gm(_("regrade the end roll"))
    rolled = play.prompt(prompt, EndRoll)
    if situation is rolled.situation:
        raise RuleError(_("That roll is already graded with {situation}.", situation=situation))
    check = rolled.check.evolve(roll=rolled.graded(situation))
    name, before, old, new = check.name, rolled.situation, rolled.check.roll, check.roll
    was = _(
        "The same die, regraded from {before}, was {outcome}", before=before, outcome=old.outcome
    )
    _replace(play, rolled, check=check, situation=situation, was=was)
    play.chronicle(
        _(
            "{name}'s end roll, regraded from {before}: {outcome}.",
            name=name,
            before=before,
            outcome=new.outcome,
        )
    )


def may_strain(table: Table, rolled: EndRoll) -> bool:
    who = table.characters.get(rolled.purchase.buyer)
    if who is None or not rolled.purchase.may_strain or rolled.check.roll.passed:
        return False
    # Whether it would help depends on the goal, so a secret one is a gamble.
    helps = rolled.terms.secret or checks.chance_to_help(table.rules, who, rolled.check.roll) > 0
    return helps and not checks.why_not_strain(table.rules, who, rolled.check)


def strain(play: Play, prompt: str) -> None:
    rolled = play.table.prompt(prompt, EndRoll)
    if rolled is None or not may_strain(play.table, rolled):
        raise RuleError(_("Straining can no longer change that end roll. It stands."))
    who = play.fresh(rolled.purchase.buyer)
    play.require_control(who)
    check = checks.strain(play, who, rolled.check)
    was = _("The same die, strained, was {outcome}", outcome=rolled.check.roll.outcome)
    _replace(play, rolled, check=check, was=was)
    play.chronicle(
        _("{name}'s end roll, strained: {outcome}.", name=check.name, outcome=check.roll.outcome)
    )


def take_back(play: Play, prompt: str) -> None:
    play.require_gm(_("take back “the conflict ends”"))
    ending = play.answer(prompt, Ending)
    play.emit(Ruled(ending, None))
    play.note(
        _("The GM takes back {name}'s purchase. The conflict goes on.", name=ending.purchase.name)
    )
    refund(play, ending)


def refund(play: Play, ending: Ending) -> None:
    held = play.table.prompt(ending.purchase.activation, Activation)
    if held is not None and not held.lapsed:
        spent = [one for one in held.spent if one[0] is not Final.ENDING]
        unused = held.blow is not None and held.blow.given_up and not spending.bought_fact(held)
        activation.revise(play, held, "", spent=spent, reserved=int(unused))


def _require_unbought(play: Play) -> None:
    conflict = play.conflict
    if bought := play.table.prompts(Ending):
        buyer = bought[0].purchase.name
        raise RuleError(
            _(
                "{buyer} has already bought the end of {conflict}. The GM is next.",
                buyer=buyer,
                conflict=conflict.called,
            )
        )


def _paid(play: Play, held: Activation, points: int) -> Activation:
    if points < PRICE:
        raise RuleError(
            _("“The conflict ends” costs at least {price} [+]. Spend {price} or more.", price=PRICE)
        )
    paid = spending.pay(held, Final.ENDING, points, truth=True)
    if not play.table.standing(Side.FOE):
        raise RuleError(
            _("No adversary is fighting. A GM can /conflict close, or add an /astro foe.")
        )
    return paid


def _buy(
    play: Play, who: Character, held: Activation, attempt: str, points: int | None
) -> Purchase:
    points = max(held.points, PRICE) if points is None else points
    play.revise(_paid(play, held, points))
    if not (attempt := clean_story(attempt)):
        raise RuleError(_("Say what you attempt, in a few words."))
    return Purchase(
        buyer=who.id,
        name=who.label,
        attempt=attempt,
        points=points,
        skill=held.check.aim.skill,
        may_strain=bool(who.sheet_as(Singer).end_strain),
        activation=held.id,
        said=play.actor.says,
    )


def _replace(play: Play, rolled: EndRoll, **changes: object) -> None:
    play.withdraw(rolled)
    play.ask(rolled.evolve(**changes))
