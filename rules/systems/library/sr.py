"""Shadowrun, fifth and sixth editions: hits on d6s, limits and glitches."""

from collections.abc import Iterator

from rules.message import Text, _, bold, dotted, ngettext
from rules.systems.common import (
    FAILURE,
    NEEDED,
    SUCCESS,
    against,
    bcdice,
    maiden,
    number,
    reaches,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Flag, Grade, Initiative, Main, Outcome, Step, Word
from rules.systems.system import Roll, System

CRITICAL_GLITCH = Outcome("critical-glitch", _("Critical glitch"), Grade.DISASTER)


def pools(ask: Ask) -> list[Pool]:
    explode = (6,) if "edge" in ask else ()
    return [
        Pool(
            ask.n + ask["edge"],
            6,
            {"hits": reaches(5)},
            chains={"ones": lambda chain: chain[0] == 1},
            explode=explode,
            enough=6 * ask["vs"],
        )
    ]


def total(ask: Ask, t: Tally) -> int:
    return min(t["hits"], ask["limit"]) if ask["limit"] and "edge" not in ask else t["hits"]


def glitch(ask: Ask, t: Tally) -> bool:
    return bool(ask["glitched"]) if "glitched" in ask else 2 * t["ones"] > ask.n + ask["edge"]


def judge(ask: Ask, t: Tally) -> Outcome:
    return CRITICAL_GLITCH if not t["hits"] and glitch(ask, t) else against(total(ask, t), ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    made = total(ask, t)
    yield dotted(
        bold(ngettext("{count} hit", "{count} hits", made)), _("needs {target}", target=ask["vs"])
    )
    yield (
        ngettext("{count} net hit", "{count} net hits", made - ask["vs"])
        if made > ask["vs"]
        else ""
    )
    yield _("{lost} over the limit", lost=t["hits"] - made) if t["hits"] > made else ""


def steps(roll: Roll) -> Iterator[Step]:
    spent = roll.step or "edge" in roll.ask or roll.outcome is CRITICAL_GLITCH
    if not spent and (misses := roll.rerolling(lambda pool, face: face < 5)):
        yield Step(
            "edge",
            _("Edge: reroll misses"),
            "edge",
            misses,
            {"glitched": glitch(roll.ask, roll.tally)},
        )


SYSTEM = System(
    "sr",
    "Shadowrun, fifth and sixth editions",
    "sr 9 vs 3",
    Main("POOL", 1, 40),
    (number("limit", 1, 99), Word("edge", span=(0, 9), alone=0, default=None), NEEDED),
    outcomes=(SUCCESS, FAILURE, CRITICAL_GLITCH),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    flags=(Flag("glitch", _("Glitch"), glitch),),
    also=("shadowrun",),
    aliases=(
        maiden("sr6 9", "sr[56] ([0-9]+)", "sr {1}", _("`sr5` and `sr6` are dice, not editions.")),
        maiden("sr9", "sr([0-9]+)", "sr {1}"),
        bcdice("9B6@4", "([0-9]+)b6@([0-9]+)", "sr {1} limit {2}"),
        bcdice("9B6", "([0-9]+)b6", "sr {1}", _("That means different things in different games.")),
        bcdice(
            "9R6", "([0-9]+)r6", "sr {1} edge", _("That means different things in different games.")
        ),
    ),
    initiative=Initiative("1d6+{}"),
    credit="Shadowrun is a trademark of The Topps Company.",
    notes=(
        "The Edge button is fifth edition's. Unconfirmed: sixth edition charges 4 Edge for it, "
        "and forbids it after a glitch.",
        "Unconfirmed: with `edge`, a glitch counts the first throw alone.",
    ),
)
