"""The phrases that every Astro Inferno card shares."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from bot.cards.blocks import Quote
from bot.cards.card import Card, Tone
from bot.cards.phrases import added
from rules.games.astro_inferno import checks
from rules.games.astro_inferno.checks import Aim, Check
from rules.games.astro_inferno.d20 import HIGHEST_SUCCESS, Outcome, Roll, chance
from rules.message import Die, Text, _, bold, dotted, joined, listed, percent, spaced
from rules.state.character import Character
from rules.state.formula_rules import Rules

T = TypeVar("T", bound=Text)

TONES = {
    Outcome.PERFECT: Tone.GREAT,
    Outcome.SUCCESS: Tone.GOOD,
    Outcome.FAILURE: Tone.BAD,
    Outcome.BOTCH: Tone.DIRE,
}


def announcement(title: Text, text: str, tone: Tone = Tone.PLAIN) -> Card:
    return Card(title, [Quote(text)], tone, log=joined(": ", (title, text)))


def summed(*terms: tuple[int, Text]) -> Text:
    """Such as "5 mortality + 4 damage"."""
    first, *rest = terms
    return spaced(*first, added(rest))


@lru_cache(maxsize=128)
def odds(goal: int) -> Text:
    return dotted(_("goal {goal}", goal=goal), percent(chance(goal)))


def plus(points: int) -> Text:
    return _("{points} [+]", points=points)


def face(roll: Roll) -> Text:
    """The die, and what straining made of it."""
    die = Die(20, roll.die)
    return (
        _("{die} − {strain} strain = {result}", die=die, strain=-roll.shift, result=roll.result)
        if roll.shift
        else die
    )


def against(roll: Roll) -> Text:
    too_high = not roll.natural and HIGHEST_SUCCESS < roll.result <= roll.goal
    why = _("over {highest} always fails", highest=HIGHEST_SUCCESS) if too_high else ""
    return dotted(_("{die} against goal {goal}", die=face(roll), goal=bold(roll.goal)), why)


def source(aim: Aim, known: str = "") -> Text:
    """Where a goal came from, unless it is just a typed number, or the skill already `known`."""
    if aim.att or aim.modifier:
        base = aim.base, aim.skill or _("typed")
        return dotted(
            summed(base, (aim.att, _("ATT")), (aim.modifier, _("modifier"))), aim.replaced
        )
    return dotted(aim.skill, aim.replaced) if aim.replaced or aim.skill != known else ""


def skill_point(check: Check) -> Text:
    return _("+1 skill point") if check.skill_point else ""


def strain_offer(rules: Rules, who: Character, roll: Roll, defending: bool = False) -> Text:
    cost = checks.strain_cost(rules, who).notation
    if (helps := checks.chance_to_help(rules, who, roll)) < 1:
        return _("Strain: {chance} to help, for {cost} SAN", chance=percent(helps), cost=cost)
    if defending:
        return _("Strain: safe for {cost} SAN", cost=cost)
    if not roll.passed:
        return _("Strain: success for {cost} SAN", cost=cost)
    least = checks.strain_relief(rules, who).span[0]
    gain = max(roll.strained(least).points - roll.points, 1)
    return _("Strain: {count} more [+] for {cost} SAN", count=gain, cost=cost)


def cost_of_strain(who: Character | None, check: Check) -> Text:
    if check.sanity_paid is None:
        return ""
    die = check.sanity_paid if check.sanity_rolled == "" else check.sanity_rolled
    if who is None:
        return _("Straining cost {die} SAN", die=die)
    if left := who.sheet.number("SAN"):
        return _("Straining cost {die} SAN, leaving {left}", die=die, left=left)
    return _("Straining cost {die} SAN, leaving 0: the GM says what the inner demon does", die=die)


def times(counts: Mapping[T, int]) -> list[Text]:
    return [
        _("{name} ×{count}", name=name, count=count) if count > 1 else name
        for name, count in counts.items()
    ]


def marks(names: Iterable[Text]) -> Text:
    return listed(times(Counter(names)))
