"""Chronicles of Darkness: d10s of 8 or more, with dice again, and the chance die."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    FAILURE,
    NEEDED,
    SUCCESS,
    bcdice,
    flag,
    hits,
    maiden,
    number,
    reaches,
    shows,
    successes,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Grade, Initiative, Main, Outcome
from rules.systems.system import System

EXCEPTIONAL = Outcome("exceptional-success", _("Exceptional success"), Grade.GREAT)
DRAMATIC = Outcome("dramatic-failure", _("Dramatic failure"), Grade.DISASTER)


def pools(ask: Ask) -> list[Pool]:
    size = ask.n + 3 * ask["willpower"]
    if size <= 0:
        return [
            Pool(
                1,
                10,
                {"hits": shows(10), "dramatic": shows(1)},
                Kind("chance", _("Chance die")),
                reroll=range(2, 10) if ask["rote"] else (),
            )
        ]
    return [
        Pool(
            size,
            10,
            {"hits": reaches(8)},
            reroll=range(1, 8) if ask["rote"] else (),
            explode=() if ask["noagain"] else range(ask["again"], 11),
            enough=10 * max(5, ask["vs"]),
        )
    ]


def judge(ask: Ask, t: Tally) -> Outcome:
    if t["dramatic"]:
        return DRAMATIC
    made = hits(ask, t)
    return FAILURE if made < ask["vs"] else EXCEPTIONAL if made >= 5 else SUCCESS


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield successes(hits(ask, t), ask.vs)
    if ask["weapon"] and judge(ask, t).grade > Grade.NONE:
        yield _("{damage} damage", damage=hits(ask, t) + ask["weapon"])


SYSTEM = System(
    "cofd",
    "Chronicles of Darkness",
    "cofd 6 9again",
    Main("POOL", -30, 30, unless=("chance",)),
    (
        flag("chance"),
        number("again", 8, 10, default=10)._replace(group="again"),
        flag("noagain", "no-again", group="again"),
        flag("rote"),
        flag("willpower", "wp"),
        number("auto", 0, 99),
        number("weapon", 0, 99),
        NEEDED,
    ),
    outcomes=(EXCEPTIONAL, SUCCESS, FAILURE, DRAMATIC),
    total=hits,
    pools=pools,
    judge=judge,
    tell=tell,
    also=("cod", "nwod"),
    spellings=(
        Alias("(8|9|10)-?again", "again {1}"),
        Alias("(?!^)(8|9|10) again(?! ?[0-9])", "again {1}"),
    ),
    aliases=(
        maiden(
            "4cod8 +2", r"([0-9]+)cod([89]?)(?: ?\+ ?([0-9]+))?", "cofd {1}[ again {2}][ auto {3}]"
        ),
        maiden("4codr", r"([0-9]+)codr(?: ?\+ ?([0-9]+))?", "cofd {1} rote[ auto {2}]"),
        bcdice(
            "CD6",
            "cd([0-9]+)(?!@)",
            "cofd {1}|combatdice {1}",
            _("That is Chronicles of Darkness in BCDice, and Conan's combat dice in Dice Maiden."),
        ),
        bcdice(
            "CD6@9W2A1",
            "cd([0-9]+)(?:@([0-9]+))?(?:w([0-9]+))?(?:a([0-9]+))?",
            "cofd {1}[ again {2}][ weapon {3}][ auto {4}]",
        ),
    ),
    initiative=Initiative("1d10+{}"),
    credit="Chronicles of Darkness is a trademark of Paradox Interactive AB.",
)
