"""Sword World 2.5: 2d6, where two 6s and two 1s decide by themselves."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    FAILURE,
    MODIFIER,
    ROLLED,
    SUCCESS,
    TOTAL,
    VS,
    added,
    against,
    bcdice,
    plus_main,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Alias, Ask, Grade, Initiative, Outcome, Step
from rules.systems.system import Roll, System

AUTOMATIC_SUCCESS = Outcome("automatic-success", _("Automatic success"), Grade.GREAT)
AUTOMATIC_FAILURE = Outcome("automatic-failure", _("Automatic failure"), Grade.DISASTER)


def pools(ask: Ask) -> list[Pool]:
    return [Pool(2, 6, TOTAL)]


def judge(ask: Ask, t: Tally) -> Outcome:
    if t["dice"] in (2, 12):
        return AUTOMATIC_SUCCESS if t["dice"] == 12 else AUTOMATIC_FAILURE
    return against(plus_main(ask, t), ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.n, vs=ask.vs)
    yield _("Gain 50 experience points") if t["dice"] == 2 else ""


def steps(roll: Roll) -> Iterator[Step]:
    if not roll.step and roll.tally["dice"] < 7:
        turned = Pool(2, 6, TOTAL, held=tuple((7 - face,) for face in roll.firsts()))
        yield Step("change", _("Change Fate"), "change fate", [turned])


SYSTEM = System(
    "sw25",
    "Sword World 2.5",
    "sw25 +7 vs 14",
    MODIFIER,
    (VS,),
    outcomes=(AUTOMATIC_SUCCESS, SUCCESS, ROLLED, FAILURE, AUTOMATIC_FAILURE),
    total=plus_main,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    also=("swordworld",),
    spellings=(bcdice("sw25 2D6+7>=14", "^2d6?", "+0"), Alias(">= ?([0-9]+)", "vs {1}")),
    initiative=Initiative("2d6+{}"),
    credit="Undercup's Sword World roll is a derivative work. (C)GroupSNE (C)KADOKAWA",
    notes=(
        "Change Fate is for humans, once a day.",
        "Unconfirmed: two 1s earn 50 experience points.",
    ),
)
