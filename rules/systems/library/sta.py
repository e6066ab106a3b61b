"""Modiphius 2d20: successes under a target, with complications."""

from collections.abc import Callable, Iterator

from rules.message import Text, _, ngettext
from rules.systems.common import (
    FAILURE,
    NOT_ROLLED,
    SUCCESS,
    against,
    hits,
    maiden,
    number,
    reaches,
    successes,
    versus,
)
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Flag, Main, Outcome, Step
from rules.systems.system import Roll, System


def settle(ask: Ask) -> Text | None:
    return _("The focus cannot be above the target.") if ask["focus"] > ask.n else None


def pools(ask: Ask) -> list[Pool]:
    target, focus = ask.n, ask["focus"]
    scores: dict[str, Callable[[int], int]] = {
        "hits": lambda face: (face <= target) + (face <= focus),
        "trouble": reaches(21 - ask["complication"]),
    }
    return [Pool(ask["dice"], 20, scores)]


def judge(ask: Ask, t: Tally) -> Outcome:
    return against(t["hits"], ask.vs)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield successes(t["hits"], ask.vs)
    yield _("{momentum} momentum", momentum=t["hits"] - ask["vs"]) if t["hits"] > ask["vs"] else ""
    yield (
        ngettext("{count} complication", "{count} complications", t["trouble"])
        if t["trouble"] > 1
        else ""
    )


def steps(roll: Roll) -> Iterator[Step]:
    if not roll.step and (misses := roll.rerolling(lambda pool, face: face > roll.ask.n)):
        yield Step("reroll", _("Reroll misses"), "determination", misses)


SYSTEM = System(
    "sta",
    "Modiphius 2d20 (Star Trek Adventures, Fallout, Dune, Conan)",
    "sta 12 focus 3 vs 2",
    Main("TARGET", 1, 20),
    (
        number("focus", 1, 20, "tag", default=1),
        number("dice", 1, 5, default=2),
        number("complication", 1, 5, default=1),
        versus(default=1, low=0, high=99),
    ),
    outcomes=(SUCCESS, FAILURE),
    total=hits,
    pools=pools,
    judge=judge,
    tell=tell,
    steps=steps,
    settle=settle,
    flags=(Flag("complication", _("Complication"), lambda ask, t: t["trouble"]),),
    also=("fallout", "dune", "conan"),
    aliases=(
        maiden("conan3", "conan([2-5])", "", _("That roll needs a target, as in `sta 12 dice 3`.")),
        maiden("conan3cd5", "conan[0-9]cd[0-9]+", refusal=NOT_ROLLED),
    ),
    credit="The 2d20 system is Modiphius's, and each setting's name is its licensor's.",
)
