"""Dice: the source of faces, notation, rolling and rendering. Odds are in `rules.dice.odds`.

text -> parser -> Request (a tree) -> roller -> Rolled -> render -> a sentence
"""

from rules.dice.errors import Ambiguous, NotationError, Reading
from rules.dice.parser import numbers_only, parse, reread
from rules.dice.request import Request
from rules.dice.results import Result, Rolled, Verdict
from rules.dice.roller import roll
from rules.dice.scanner import Dialect
from rules.dice.source import Dice, ScriptedDice
from rules.dice.text import headline, render, working
from rules.dice.tree import Check
from rules.dice.words import is_macro_name
from rules.message import _

__all__ = [
    "Ambiguous",
    "Dialect",
    "Dice",
    "NotationError",
    "Reading",
    "Request",
    "Result",
    "Rolled",
    "ScriptedDice",
    "Verdict",
    "headline",
    "is_macro_name",
    "numbers_only",
    "parse",
    "render",
    "reread",
    "roll",
    "total",
    "working",
]


def total(text: str, dice: Dice) -> int:
    """Roll notation that must come to one number, such as `d20+3` or `7`."""
    request = parse(text)
    if sum(job.times for job in request.jobs) > 1:
        raise NotationError(_("That is several rolls. Give one, such as 2d6+3."), text)
    if isinstance(request.jobs[0].node, Check):
        raise NotationError(_("A test has no use here. Give only the dice, such as 2d6+3."), text)
    return roll(request, dice).results[0].total
