"""Dragonbane: a d20 under the skill, with Dragons and Demons."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import FAILURE, SUCCESS, TARGET, added, against, count, dice, edged
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Grade, Initiative, Outcome, Step
from rules.systems.system import Roll, System

DRAGON = Outcome("dragon", _("Dragon"), Grade.GREAT)
DEMON = Outcome("demon", _("Demon"), Grade.DISASTER)


def pools(ask: Ask) -> list[Pool]:
    return [edged(1, 20, ask["bane"] - ask["boon"])]


def judge(ask: Ask, t: Tally) -> Outcome:
    rolled = t["dice"]
    return DRAGON if rolled == 1 else DEMON if rolled == 20 else against(ask.n, rolled)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], vs=ask.n, sign="≤")
    yield _("Take a condition") if ask["pushed"] else ""


def steps(roll: Roll) -> Iterator[Step]:
    if roll.outcome is FAILURE and not roll.step:
        yield Step("push", _("Push"), pools=roll.request.pools, changes={"pushed": 1})


SYSTEM = System(
    "dragonbane",
    "Dragonbane",
    "dragonbane 12 boon",
    TARGET,
    (count("boon", "boons"), count("bane", "banes")),
    outcomes=(DRAGON, SUCCESS, FAILURE, DEMON),
    total=dice,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    initiative=Initiative("1d10", lowest_first=True),
    credit="Dragonbane is a trademark of Fria Ligan AB, with which Undercup is not affiliated.",
)
