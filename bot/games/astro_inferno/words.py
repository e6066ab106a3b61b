"""The phrases that every Astro Inferno card shares."""

from collections import Counter

from bot.cards.card import Tone
from bot.cards.markup import added, dice, dotted, esc, number, percent
from rules.games.astro_inferno.activation import Blow
from rules.games.astro_inferno.checks import Aim, Check
from rules.games.astro_inferno.d20 import HIGHEST_SUCCESS, STRAIN, Outcome, Roll, chance
from rules.state.character import Character
from rules.text import listed

PLUS = esc("[+]")

TONES = {
    Outcome.PERFECT: Tone.GREAT,
    Outcome.SUCCESS: Tone.GOOD,
    Outcome.FAILURE: Tone.BAD,
    Outcome.BOTCH: Tone.DIRE,
}


def summed(*terms: tuple[int, str]) -> str:
    """Such as "5 mortality + 4 damage"."""
    (first, name), *rest = terms
    return f"{number(first)} {name}{added(rest)}"


def odds(goal: int) -> str:
    return f"goal {number(goal)} · {percent(chance(goal))}"


def face(roll: Roll) -> str:
    """The die, and what straining made of it."""
    die = dice([roll.die])
    return f"{die} − {STRAIN} strain = {number(roll.result)}" if roll.shift else die


def against(roll: Roll) -> str:
    too_high = not roll.natural and HIGHEST_SUCCESS < roll.result <= roll.goal
    why = f"over {HIGHEST_SUCCESS} always fails" if too_high else ""
    return dotted(f"{face(roll)} against goal **{number(roll.goal)}**", why)


def source(aim: Aim) -> str:
    """Where a goal came from, unless it is just a typed number."""
    if not aim.att and not aim.modifier:
        return dotted(aim.skill, aim.replaced)
    terms = (aim.base, aim.skill or "typed"), (aim.att, "ATT"), (aim.modifier, "modifier")
    return dotted(summed(*terms), aim.replaced)


def cost_of_strain(who: Character | None, check: Check) -> str:
    if check.sanity_paid is None:
        return ""
    spent = f"Straining cost {dice([check.sanity_paid])} SAN"
    if who is None:
        return spent
    left = who.sheet.numbers()["SAN"]
    return f"{spent}, leaving {left}" + ("" if left else ": the GM says what the inner demon does")


def marks(blow: Blow) -> str:
    hits = Counter(mark.name for mark in blow.marks)
    return listed(name + (f" ×{count}" if count > 1 else "") for name, count in hits.items())


def lost(points: int) -> str:
    """What a new roll has cost someone who still held [+]."""
    return f"{points} unspent {PLUS} lost" if points else ""
