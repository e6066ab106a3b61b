"""Call of Cthulhu, seventh edition: percentile dice, with bonus and penalty tens."""

from collections.abc import Iterator
from re import Match

from rules.message import Text, _
from rules.systems.common import (
    CRITICAL,
    FAILURE,
    FUMBLE,
    NOT_ROLLED,
    PERCENT,
    TARGET,
    added,
    bcdice,
    count,
    flag,
    shows,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Grade, Initiative, Outcome, Step
from rules.systems.system import Roll, System

TENS = Kind("tens", _("Tens"), [f"{side % 10}0" for side in range(1, 11)])
UNITS = Kind("units", _("Units"), [side % 10 for side in range(1, 11)])
EXTREME = Outcome("extreme", _("Extreme success"), Grade.GREAT)
HARD = Outcome("hard", _("Hard success"), Grade.GOOD)
REGULAR = Outcome("regular", _("Regular success"), Grade.GOOD)


def pools(ask: Ask) -> list[Pool]:
    # A tens die of 00 is the best or the worst, as the units decide, so it is noted apart.
    extra = ask["bonus"] - ask["penalty"]
    best = (lambda side: 10 - side) if extra > 0 else (lambda side: side % 10)
    return [
        Pool(1 + abs(extra), 10, kind=TENS, peaks={"tens": best, "zero": shows(10)}),
        Pool(1, 10, {"units": lambda side: side % 10}, UNITS),
    ]


def total(ask: Ask, t: Tally) -> int:
    tens, units, bonus = t["tens"], t["units"], ask["bonus"] > ask["penalty"]
    rolls = [(10 - tens if bonus else tens) * 10 + units] if tens else []
    if t["zero"]:
        rolls.append(units or 100)
    return (min if bonus else max)(rolls or [0]) - ask["luck"]


def needed(ask: Ask) -> int:
    return ask.n // (5 if ask["extreme"] else 2 if ask["hard"] else 1)


def judge(ask: Ask, t: Tally) -> Outcome:
    rolled, need = total(ask, t), needed(ask)
    if rolled == 1 and not ask["luck"]:
        return CRITICAL
    if rolled == 100 or (rolled >= 96 and need < 50):
        return FUMBLE
    if rolled > need:
        return FAILURE
    return EXTREME if rolled <= ask.n // 5 else HARD if rolled <= ask.n // 2 else REGULAR


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(total(ask, t) + ask["luck"], -ask["luck"], vs=needed(ask), sign="≤")


def unused(roll: Roll) -> Iterator[tuple[str, int]]:
    kept, tens = (roll.total + roll.ask["luck"]) // 10 or 10, roll.firsts("tens")
    yield from (("tens", at) for at in range(len(tens)) if at != tens.index(kept))


def steps(roll: Roll) -> Iterator[Step]:
    if roll.step or roll.outcome in (CRITICAL, FUMBLE):
        return
    if roll.outcome is FAILURE:
        yield Step("push", _("Push"), pools=roll.request.pools)
    levels = {roll.ask.n // part: level for part, level in ((1, REGULAR), (2, HARD), (5, EXTREME))}
    for most, level in levels.items():
        if 1 <= most <= needed(roll.ask) and (price := roll.total - most) > 0:
            label = _("Spend {price} Luck: {level}", price=price, level=level)
            id, changes = f"luck-{level.id}", {"luck": price}
            yield Step(id, label, "luck", changes=changes, cost=price, priced_by_dice=True)


def _from_bcdice(found: Match[str]) -> str:
    extra = int(found[1] or found[2] or 0)
    level = {"h": "hard", "e": "extreme"}.get(found[4].lower(), "")
    return f"coc {found[3]} {'penalty' if extra < 0 else 'bonus'} {abs(extra)} {level}"


SYSTEM = System(
    "coc",
    "Call of Cthulhu, seventh edition",
    "coc 60 bonus",
    TARGET,
    (count("bonus"), count("penalty"), flag("hard", group="level"), flag("extreme", group="level")),
    outcomes=(CRITICAL, EXTREME, HARD, REGULAR, FAILURE, FUMBLE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    unused=unused,
    aliases=(
        bcdice(
            "CC(1)<=60h", r"cc(?:([-+]?[0-9])|\(([-+]?[0-9])\))?<=([0-9]+)([rhe]?)", _from_bcdice
        ),
        bcdice("CC<=60c", r"cc[-+0-9()]*<=[0-9]+c", refusal=NOT_ROLLED),
        bcdice("CC", r"cc[-+0-9()]*", "coc 60", _("That roll needs the skill's value.")),
    ),
    spellings=(PERCENT,),
    initiative=Initiative("{}", "dex"),
    credit="Call of Cthulhu is a trademark of Chaosium Inc.",
    notes=(
        "Combat, Sanity and Luck rolls cannot be pushed, nor Luck spent on the last two. "
        "The bot cannot tell them from others, so that is left to you.",
        "Unconfirmed: the book stops at two bonus or penalty dice. Undercup allows nine.",
        "Unconfirmed: 96 to 99 fumble when the number needed, not the full skill, is under 50.",
    ),
)
