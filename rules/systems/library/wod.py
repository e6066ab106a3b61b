"""World of Darkness, 20th Anniversary: d10s against a difficulty, where 1s cancel."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    BOTCH,
    FAILURE,
    NOT_ROLLED,
    POOL,
    SUCCESS,
    against,
    bcdice,
    flag,
    maiden,
    number,
    reaches,
    shows,
    successes,
    versus,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Initiative, Outcome
from rules.systems.system import System


def pools(ask: Ask) -> list[Pool]:
    def net(face: int) -> int:
        return (face >= ask["vs"]) + (face == 10) * ask["specialty"] - (face == 1)

    return [Pool(ask.n, 10, {"net": net}, peaks={"hit": reaches(ask["vs"]), "one": shows(1)})]


def total(ask: Ask, t: Tally) -> int:
    return max(t["net"], 0) + ask["auto"] + ask["willpower"]


def judge(ask: Ask, t: Tally) -> Outcome:
    if t["one"] and not t["hit"] and not total(ask, t):
        return BOTCH
    return against(total(ask, t), ask["need"])


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield successes(total(ask, t), ask["need"])
    yield _("Difficulty {face}", face=ask["vs"])


SYSTEM = System(
    "wod",
    "World of Darkness, 20th Anniversary",
    "wod 7 vs 6",
    POOL,
    (
        flag("specialty", "spec"),
        flag("willpower", "wp"),
        number("auto", 0, 99),
        number("need", 1, 99, default=1),
        versus("difficulty", "diff", default=6, low=2, high=10),
    ),
    outcomes=(SUCCESS, FAILURE, BOTCH),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    also=("v20", "w20", "m20"),
    aliases=(
        maiden("4wod8c", "[0-9]+wod[0-9]+c", refusal=NOT_ROLLED),
        maiden("4wod8 +2", r"([0-9]+)wod([0-9]+)(?: ?\+ ?([0-9]+))?", "wod {1} vs {2}[ auto {3}]"),
        bcdice("5STB7", "[0-9]+st[sb][0-9]*", refusal=NOT_ROLLED),
        bcdice(
            "5STA7", r"([0-9]+)sta([0-9]*)(?:\+([0-9]+))?", "wod {1} specialty[ vs {2}][ auto {3}]"
        ),
        bcdice("5ST7+1", r"([0-9]+)st([0-9]*)(?:\+([0-9]+))?", "wod {1}[ vs {2}][ auto {3}]"),
    ),
    initiative=Initiative("1d10+{}"),
    credit="World of Darkness is a trademark of Paradox Interactive AB.",
    notes=("Willpower is declared before the roll, and 1s do not cancel its success.",),
)
