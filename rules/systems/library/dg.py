"""Delta Green: a d100 under the skill, where matching digits are critical."""

from collections.abc import Iterator

from rules.message import Text
from rules.systems.common import (
    CRITICAL,
    FAILURE,
    FUMBLE,
    PERCENT,
    SUCCESS,
    TARGET,
    TOTAL,
    added,
    dice,
    doubles,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Initiative, Outcome
from rules.systems.system import System


def pools(ask: Ask) -> list[Pool]:
    return [Pool(1, 100, TOTAL)]


def judge(ask: Ask, t: Tally) -> Outcome:
    rolled = t["dice"]
    if rolled == 1 or rolled <= min(ask.n, 99):
        return CRITICAL if rolled == 1 or doubles(rolled) else SUCCESS
    return FUMBLE if doubles(rolled) else FAILURE


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], vs=ask.n, sign="≤")


SYSTEM = System(
    "dg",
    "Delta Green",
    "dg 50",
    TARGET,
    (),
    outcomes=(CRITICAL, SUCCESS, FAILURE, FUMBLE),
    total=dice,
    pools=pools,
    judge=judge,
    tell=tell,
    spellings=(PERCENT,),
    initiative=Initiative("{}", "dex"),
    credit="Delta Green is a trademark of the Delta Green Partnership.",
    notes=("Inhuman stats are left out. Unconfirmed: the game has no push or reroll.",),
)
