"""Legend of the Five Rings, fourth edition: roll and keep."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    FAILURE,
    ROLLED,
    SUCCESS,
    TOTAL,
    added,
    against,
    count,
    flag,
    number,
    versus,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Alias, Ask, Initiative, Main, Outcome
from rules.systems.system import System


def settle(ask: Ask) -> Text | None:
    return None if ask["keep"] else _("Say how many dice to keep, as in `l5r 7k3`.")


def ten_dice(ask: Ask) -> tuple[int, int, int]:
    """The dice to roll and to keep, and the bonus for those past ten."""
    rolled, kept = ask.n, ask["keep"]
    while rolled >= 12 and kept < 10:
        rolled, kept = rolled - 2, kept + 1
    bonus = 2 * (rolled + kept - 20) if min(rolled, kept) >= 10 else 0
    return min(rolled, 10), min(rolled, kept, 10), bonus


def target(ask: Ask) -> int | None:
    return None if ask.vs is None else ask.vs + 5 * ask["raises"]


def pools(ask: Ask) -> list[Pool]:
    rolled, kept, bonus = ten_dice(ask)
    return [
        Pool(
            rolled,
            10,
            TOTAL,
            keep=kept if kept < rolled else 0,
            reroll=(1,) if ask["emphasis"] else (),
            explode=() if ask["unskilled"] else (10,),
            enough=(target(ask) or 0) - ask.mod - bonus,
        )
    ]


def total(ask: Ask, t: Tally) -> int:
    return t["dice"] + ten_dice(ask)[2] + ask.mod


def judge(ask: Ask, t: Tally) -> Outcome:
    return against(total(ask, t), target(ask))


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    rolled, kept, bonus = ten_dice(ask)
    yield added(t["dice"], bonus, ask.mod, vs=target(ask))
    yield _("Rolled as {dice}", dice=f"{rolled}k{kept}") if ask.n > 10 else ""


SYSTEM = System(
    "l5r",
    "Legend of the Five Rings, fourth edition",
    "l5r 5k3 vs 25",
    Main("DICE [±M]", 1, 30, "apart"),
    (
        number("keep", 1, 30, "k"),
        count("raises", "raise"),
        flag("emphasis"),
        flag("unskilled"),
        versus("tn", low=0, high=200),
    ),
    outcomes=(SUCCESS, ROLLED, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    settle=settle,
    aliases=(
        Alias("([0-9]+k[0-9]+)", "l5r {1}", _("That looks like roll and keep."), example="7k3"),
    ),
    sheet="{0}k{0}",
    initiative=Initiative("1d10+{}"),
    credit="Legend of the Five Rings is a trademark of Fantasy Flight Games.",
    notes=("`l5r 7k3` is `l5r 7 keep 3`. Add a Void point's 1k1 before you roll.",),
)
