"""`undercup roll` and `undercup odds`. These import only the dice, so that they start quickly."""

import json
import os
import sys
from dataclasses import asdict
from math import fsum

import rules.dice
from bot.locales import SHELL
from rules import systems
from rules.dice import Dice, NotationError, Request, parse, render
from rules.errors import RuleError

MAX_TIMES = 1_000_000
_REFUSED = 2


def roll(expression: str, times: int, as_json: bool) -> int:
    if not 1 <= times <= MAX_TIMES:
        raise RuleError(f"--times goes from 1 to {MAX_TIMES:,}.")
    if not (request := _read(expression)):
        return _REFUSED
    dice = Dice(os.urandom(32), budget=float("inf"))
    if request.label and not as_json:
        print(request.label)
    if isinstance(request, Request):
        _roll_plain(request, dice, times, as_json)
    else:
        _roll_system(request, dice, times, as_json)
    return 0


def _roll_plain(request: Request, dice: Dice, times: int, as_json: bool) -> None:
    totals = []
    for _ in range(times):
        rolled = rules.dice.roll(request, dice)
        dice.rolled.clear()
        if as_json:
            totals += rolled.totals
        else:
            print(SHELL.plain(render(rolled, size=lambda text: len(SHELL.plain(text)))))
    if as_json:
        print(json.dumps({"totals": totals}))


def _roll_system(request: systems.Request, dice: Dice, times: int, as_json: bool) -> None:
    from rules.systems import text

    totals, outcomes = [], []
    for _ in range(times * request.times):
        rolled = request.roll(dice)
        dice.rolled.clear()
        if as_json:
            totals.append(rolled.total)
            outcomes.append(rolled.outcome.id)
        else:
            print(*map(SHELL.plain, (text.line(rolled), *text.history(rolled))), sep="\n  ")
    if as_json:
        print(json.dumps({"totals": totals, "outcomes": outcomes}))


def odds(expression: str, versus: str | None, as_json: bool) -> int:
    request, rival = _read(expression), None
    if not request or (versus is not None and not (rival := _read(versus))):
        return _REFUSED
    if isinstance(request, Request) and not isinstance(rival, systems.Request):
        _plain_odds(request, rival, as_json)
    elif isinstance(request, systems.Request) and not rival:
        _system_odds(request, as_json)
    else:
        from rules.systems.text import NO_CONTEST

        raise RuleError(NO_CONTEST)
    return 0


def _plain_odds(request: Request, rival: Request | None, as_json: bool) -> None:
    import rules.dice.odds as figures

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


def _system_odds(request: systems.Request, as_json: bool) -> None:
    from rules.systems import text

    found = request.odds()
    if not as_json:
        lines = request.spelling, *text.describe(found), text.in_all(found)
        print(*filter(None, map(SHELL.plain, lines)), sep="\n")
        return
    totals = request.totals()
    mean = fsum(total * chance for total, chance in totals.items())
    fields = {
        "mean": mean,
        "spread": fsum((total - mean) ** 2 * chance for total, chance in totals.items()) ** 0.5,
        "exact": True,
        "distribution": totals,
        "outcomes": {outcome.id: chance for outcome, chance in found.outcomes.items()},
        "flags": {flag.id: chance for flag, chance in found.flags.items()},
    }
    print(json.dumps(fields))


def _read(expression: str) -> Request | systems.Request | None:
    """Parse, with any refusal or notes on standard error, where they cannot spoil the output."""
    try:
        if found := systems.parse(expression):
            return found
        systems.refuse_game_name(expression := systems.notation(expression) or expression)
        request = parse(expression)
    except NotationError as error:
        print(f"{SHELL.plain(error.message)}\n{error.pointer}".rstrip(), file=sys.stderr)
        return None
    for note in request.notes:
        print(SHELL.plain(note), file=sys.stderr)
    return request
