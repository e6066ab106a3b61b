"""The arithmetic that Flagstone's cards share."""

from collections.abc import Iterable

from bot.cards.card import Tone
from bot.cards.markup import added, dice, dotted, esc, number, percent, signed, small
from rules.games.flagstone.attempts import Attempt, Roll, Term
from rules.games.flagstone.breath import Bill
from rules.games.flagstone.gradient import Odds, Outcome
from rules.games.flagstone.moves.checks import verdict
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.state import Attribute


def modifiers(terms: Iterable[Term]) -> str:
    return added((value, name) for name, value in terms)


def sum_of(roll: Roll) -> str:
    faces = " + ".join(dice([face]) for face in roll.faces)
    if len(roll.faces) == 1 and not roll.terms:
        return f"d20 {faces}"
    return f"{(faces + modifiers(roll.terms)).removeprefix(' + ')} = **{number(roll.total)}**"


def margin_of(outcome: Outcome) -> str:
    if outcome.margin is None:
        return ""
    near = ", a near miss" if outcome.margin == -1 and outcome.gradient else ""
    return f"margin {signed(outcome.margin) if outcome.margin else 0}{near}"


def potency_line(outcome: Outcome) -> str:
    """How the Potency got from where it started to where it ended."""
    if outcome.missed and not outcome.gradient:
        return f"Pass/fail: **{verdict(outcome)}**"
    shifts = (
        ("margin", outcome.shift),
        ("natural 20", outcome.natural),
        ("Winded", -outcome.winded),
    )
    steps = added((int(ranks), f"for {why}") for why, ranks in shifts)
    capped = " (S is the top)" if outcome.uncapped > Rank.S else ""
    mode = "" if outcome.gradient else "Pass/fail: "
    start = f"Potency {outcome.potency.name}{steps}{capped}" if steps else "No shift"
    return f"{mode}{start} → **{verdict(outcome)}**"


def tone_of(outcome: Outcome | None, veiled: bool = False) -> Tone:
    if outcome is None or outcome.final is None:
        return Tone.BAD
    if veiled or (outcome.final == outcome.potency and not outcome.missed):
        return Tone.GOOD
    return Tone.GREAT if outcome.final > outcome.potency else Tone.MIXED


def footnote(attempt: Attempt, bill: Bill | None, *more: str) -> str:
    notes = dotted(f"Paid {bill}" if bill else "", *map(esc, attempt.typed), *more)
    return small(notes) if notes else ""


def opening(attribute: Attribute | None) -> str:
    """Only the table can tell which attribute governs an action, so the card reminds it."""
    return f"first action: {attribute} governs it" if attribute else ""


def chances(odds: Odds) -> str:
    effect = f"{percent(odds.takes_effect)} to take effect"
    return (
        effect if odds.passes == odds.takes_effect else f"{effect}, {percent(odds.passes)} to pass"
    )
