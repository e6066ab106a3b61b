"""`undercup roll` and `undercup odds`. These import only the dice, so that they start quickly."""

import json
import os
import sys
from dataclasses import asdict

import rules.dice
from bot.locales import SHELL
from rules.dice import Dice, NotationError, Request, parse, render
from rules.errors import RuleError

MAX_TIMES = 1_000_000
_REFUSED = 2


def roll(expression: str, times: int, as_json: bool) -> int:
    if not 1 <= times <= MAX_TIMES:
        raise RuleError(f"--times goes from 1 to {MAX_TIMES:,}.")
    if not (request := _read(expression)):
        return _REFUSED
    dice, totals = Dice(os.urandom(32), budget=float("inf")), []
    if request.label and not as_json:
        print(request.label)
    for _ in range(times):
        rolled = rules.dice.roll(request, dice)
        dice.rolled.clear()
        if as_json:
            totals += rolled.totals
        else:
            print(SHELL.plain(render(rolled, size=lambda text: len(SHELL.plain(text)))))
    if as_json:
        print(json.dumps({"totals": totals}))
    return 0


def odds(expression: str, versus: str | None, as_json: bool) -> int:
    import rules.dice.odds as figures

    request, rival = _read(expression), None
    if not request or (versus is not None and not (rival := _read(versus))):
        return _REFUSED
    found = figures.odds(request, rival)
    if as_json:
        fields = {
            "mean": found.mean,
            "spread": found.spread,
            "exact": found.exact,
            "samples": found.samples or None,
            "chance": found.chance,
            "versus": found.versus and asdict(found.versus),
            "distribution": found.distribution,
        }
        print(json.dumps({name: value for name, value in fields.items() if value is not None}))
    else:
        title = figures.contest(request.spelling, rival.spelling if rival else "")
        lines = title, *figures.describe(found), "", figures.chart(found)
        print(*map(SHELL.plain, lines), sep="\n")
    return 0


def _read(expression: str) -> Request | None:
    """Parse, with any refusal or notes on standard error, where they cannot spoil the output."""
    try:
        request = parse(expression)
    except NotationError as error:
        print(f"{SHELL.plain(error.message)}\n{error.pointer}".rstrip(), file=sys.stderr)
        return None
    for note in request.notes:
        print(SHELL.plain(note), file=sys.stderr)
    return request
