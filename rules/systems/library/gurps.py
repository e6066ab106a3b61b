"""GURPS, fourth edition: 3d6 under the effective skill."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    TARGET,
    TOTAL,
    added,
    dice,
    margin,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Grade, Initiative, Outcome, Step
from rules.systems.system import Roll, System


def pools(ask: Ask) -> list[Pool]:
    return [Pool(3, 6, TOTAL)]


def judge(ask: Ask, t: Tally) -> Outcome:
    rolled, skill = t["dice"], ask.n
    if rolled <= max(4, min(6, skill - 10)):
        return CRITICAL_SUCCESS
    if rolled == 18 or (rolled == 17 and skill <= 15) or rolled >= skill + 10:
        return CRITICAL_FAILURE
    return SUCCESS if rolled <= min(skill, 16) else FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], vs=ask.n, sign="≤")
    yield margin(ask.n, t["dice"])


def steps(roll: Roll) -> Iterator[Step]:
    if not roll.step and roll.outcome.grade < Grade.NONE:
        yield Step(
            "luck", _("Luck"), "luck", roll.request.pools, merit=lambda ask, t: -t["dice"], tries=2
        )


SYSTEM = System(
    "gurps",
    "GURPS, fourth edition",
    "gurps 12",
    TARGET,
    (),
    outcomes=(CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE),
    total=dice,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    initiative=Initiative("{}", "speed"),
    credit="GURPS is a trademark of Steve Jackson Games, and its rules and art are copyrighted by "
    "Steve Jackson Games. All rights are reserved by Steve Jackson Games. This game aid is the "
    "original creation of Undercup's authors and is released for free distribution, and not for "
    "resale, under the permissions granted in the Steve Jackson Games Online Policy "
    "(https://www.sjgames.com/general/online_policy.html).",
)
