"""A system's rolls and odds in words: the outcome first, then the dice."""

from collections.abc import Callable, Iterator, Sequence

from rules.dice.odds.text import to_a_tenth
from rules.message import Text, _, bold, dotted, percent, struck
from rules.systems.chances import Odds
from rules.systems.statement import Grade, Step
from rules.systems.system import Roll

NO_CONTEST = _("A game's roll is judged by its own rule, so it has no roll to beat.")

_MOST_IN_FULL = 120
"""Dice, over all of a repeat's rolls."""


def verdict(roll: Roll) -> Text:
    """The outcome or, where the roll has no target, its total."""
    return roll.total if roll.outcome.grade is Grade.NONE else roll.outcome.label


def headline(roll: Roll, stress: Callable[[Text], Text] = lambda text: text) -> Text:
    return dotted(stress(verdict(roll)), *roll.flags)


def working(roll: Roll) -> Text:
    return dotted(roll.working, *roll.remarks)


def line(roll: Roll) -> Text:
    return dotted(headline(roll, bold), roll.dice_text, working(roll))


def lines(rolls: Sequence[Roll]) -> list[Text]:
    """One for each roll of a repeat, without the dice if they are too many to read."""
    if len(rolls) == 1 or sum(len(roll.thrown) for roll in rolls) <= _MOST_IN_FULL:
        return [line(roll) for roll in rolls]
    return [dotted(headline(roll, bold), working(roll)) for roll in rolls]


def history(roll: Roll) -> Iterator[Text]:
    """What came before a roll, oldest first: each earlier roll, and the step taken from it."""
    if not (roll.before and roll.step):
        return
    yield from history(roll.before)
    yield dotted(struck(headline(roll.before)), roll.before.dice_text, roll.step.label)
    for tried in roll.tries:
        yield dotted(_("Tried: {outcome}", outcome=verdict(tried)), tried.dice_text)


def prospect(roll: Roll, step: Step) -> Text:
    """What a step is worth: the chance of success after a failure, or else of doing better."""
    if step.priced_by_dice:
        return ""  # It buys the result that its label names.
    grade, ranks = roll.outcome.grade, roll.request.system.outcomes
    if roll.outcome is ranks[0] and not step.then:
        return _higher(roll, step)
    if (odds := roll.odds(step)) is None:
        return ""
    judged = all(outcome.grade is not Grade.NONE for outcome in odds.outcomes)
    if step.then or (judged and grade < Grade.NONE):
        return _("{chance} success", chance=percent(odds.at_least(Grade.MIXED)))
    better = [p for o, p in odds.outcomes.items() if ranks.index(o) < ranks.index(roll.outcome)]
    if better and grade is not Grade.NONE:
        return _("{chance} better", chance=percent(min(1, sum(better))))
    return _higher(roll, step)


def _higher(roll: Roll, step: Step) -> Text:
    if roll.outcome.grade is Grade.NONE or step.merit:
        return _("{chance} higher", chance=percent(roll.higher(step)))
    return ""


def describe(odds: Odds) -> list[Text]:
    """A line for each outcome, best first."""
    return [_chance(outcome.label, chance) for outcome, chance in odds.outcomes.items()]


def in_all(odds: Odds) -> Text:
    """The successes added up, where there are several, and the chance of each side result."""
    good = [outcome for outcome in odds.outcomes if outcome.grade >= Grade.MIXED]
    parts = [_chance(flag.label, chance) for flag, chance in odds.flags.items()]
    if 1 < len(good) < len(odds.outcomes):
        at_least = _("{outcome} or better", outcome=good[-1])
        parts.insert(0, _chance(at_least, odds.at_least(Grade.MIXED)))
    return dotted(*parts)


def _chance(outcome: Text, chance: float) -> Text:
    return _("{outcome}: {chance}", outcome=outcome, chance=to_a_tenth(chance))
