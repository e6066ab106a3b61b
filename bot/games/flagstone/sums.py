"""The arithmetic that Flagstone's cards share."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.cards.blocks import Small
from bot.cards.card import Tone
from bot.cards.phrases import added
from rules.dice.formula import Cast
from rules.games.flagstone.attempts import Attempt, Roll, Term
from rules.games.flagstone.breath import Bill
from rules.games.flagstone.gradient import Odds, Outcome
from rules.games.flagstone.moves.checks import verdict
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.stats import Attribute
from rules.message import Die, Text, _, bold, dotted, joined, percent, signed, spaced


def d20_with(terms: Iterable[Term]) -> Text:
    return spaced("d20", _modifiers(terms))


def thrown(cast: Cast) -> Text:
    """Such as "2d6 3 5 + 1 loadout"."""
    pools = [(sides, list(dice)) for sides, dice in groupby(cast.dice, lambda die: die.sides)]
    dice = joined(" + ", (spaced(f"{len(dice)}d{sides}", *dice) for sides, dice in pools))
    return spaced(dice, _modifiers(cast.terms)) if pools else _in_full(cast.terms)


def sum_of(roll: Roll) -> Text:
    dice = joined(" + ", map(Die, roll.sides, roll.faces))
    if len(roll.faces) == 1 and not roll.terms:
        return spaced(f"d{roll.sides[0]}", dice)
    if roll.faces:
        return spaced(dice, _modifiers(roll.terms), "=", bold(roll.total))
    return spaced(_in_full(roll.terms), "=", bold(roll.total))


def _in_full(terms: Sequence[Term]) -> Text:
    return spaced(terms[0][1], terms[0][0], _modifiers(terms[1:])) if terms else 0


def _modifiers(terms: Iterable[Term]) -> Text:
    return added((value, name) for name, value in terms)


def margin_of(outcome: Outcome) -> Text:
    if outcome.margin is None:
        return ""
    if outcome.margin == -1 and outcome.gradient and not outcome.strict:
        return _("margin −1, a near miss")
    return _("margin {margin}", margin=signed(outcome.margin) if outcome.margin else 0)


def potency_line(outcome: Outcome) -> Text:
    """How the Potency got from where it started to where it ended."""
    line: Text = bold(verdict(outcome))
    if outcome.gradient or not outcome.missed:
        shifts = (
            (outcome.shift, _("for margin")),
            (outcome.natural, _("for natural 20") if outcome.natural > 0 else _("for natural 1")),
            (-outcome.winded, _("for Winded")),
        )
        capped = _("(S is the top)") if outcome.uncapped > Rank.S else ""
        start = spaced(
            _("Potency {rank}", rank=outcome.potency.name), steps := added(shifts), capped
        )
        line = spaced(start if steps else _("No shift"), "→", line)
    return line if outcome.gradient else _("Pass/fail: {result}", result=line)


def tone_of(outcome: Outcome | None, veiled: bool = False) -> Tone:
    if outcome is None or outcome.final is None:
        return Tone.BAD
    if veiled or (outcome.final == outcome.potency and not outcome.missed):
        return Tone.GOOD
    return Tone.GREAT if outcome.final > outcome.potency else Tone.MIXED


def footnote(attempt: Attempt, bill: Bill | None, *more: Text) -> Small:
    return Small(dotted(_("Paid {bill}", bill=bill) if bill else "", *attempt.typed, *more))


def opening(attribute: Attribute | None) -> Text:
    return _("first action: {attribute} governs it", attribute=attribute) if attribute else ""


def chances(odds: Odds) -> Text:
    effect, passes = percent(odds.takes_effect), percent(odds.passes)
    if odds.passes == odds.takes_effect:
        return _("{effect} to take effect", effect=effect)
    return _("{effect} to take effect, {passes} to pass", effect=effect, passes=passes)
