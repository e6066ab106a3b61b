"""Ironsworn and Starforged: an action score against two challenge dice."""

from collections.abc import Iterator

from rules.message import Text, _, bold
from rules.systems.common import MODIFIER, TOTAL, flag, number
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Flag, Grade, Outcome, Step
from rules.systems.system import Roll, System

ACTION, CHALLENGE = Kind("action", _("Action")), Kind("challenge", _("Challenge"))
BY_DICE_BEATEN = (
    Outcome("miss", _("Miss"), Grade.BAD),
    Outcome("weak-hit", _("Weak hit"), Grade.MIXED),
    Outcome("strong-hit", _("Strong hit"), Grade.GOOD),
)


def settle(ask: Ask) -> Text | None:
    return _("Progress is 0 to 10 boxes.") if ask["progress"] and not 0 <= ask.n <= 10 else None


def pools(ask: Ask) -> list[Pool]:
    return [
        Pool(1 - ask["progress"], 6, TOTAL, ACTION),
        Pool(2, 10, {"both": int}, CHALLENGE, peaks={"high": int}),
    ]


def cancelled(ask: Ask, t: Tally) -> bool:
    return ask["momentum"] < 0 and t["dice"] == -ask["momentum"]


def total(ask: Ask, t: Tally) -> int:
    return ask["burnt"] or min(10, ask.n + (0 if cancelled(ask, t) else t["dice"]))


def beaten(score: int, t: Tally) -> int:
    return (score > t["high"]) + (score > t["both"] - t["high"])


def judge(ask: Ask, t: Tally) -> Outcome:
    return BY_DICE_BEATEN[beaten(total(ask, t), t)]


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    score, low, high = total(ask, t), t["both"] - t["high"], t["high"]
    yield _("{score} against {low} and {high}", score=bold(score), low=low, high=high)
    if "momentum" not in ask and not ask["progress"]:
        for face in sorted({low, high}):
            if score <= face < 10:
                outcome = BY_DICE_BEATEN[beaten(face + 1, t)]
                yield _(
                    "Burning {momentum} momentum: {outcome}", momentum=face + 1, outcome=outcome
                )


def steps(roll: Roll) -> Iterator[Step]:
    momentum = roll.ask["momentum"]
    if not roll.ask["progress"] and beaten(momentum, roll.tally) > beaten(roll.total, roll.tally):
        yield Step("burn", _("Burn momentum"), "momentum", changes={"burnt": momentum}, resets=2)


SYSTEM = System(
    "ironsworn",
    "Ironsworn and Starforged",
    "ironsworn +2",
    MODIFIER,
    (number("momentum", -6, 10, default=None), flag("progress")),
    outcomes=BY_DICE_BEATEN[::-1],
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    settle=settle,
    flags=(
        Flag("match", _("Match"), lambda ask, t: t["both"] == 2 * t["high"]),
        Flag("cancelled", _("Action die cancelled"), cancelled),
    ),
    also=("starforged",),
    carried=("momentum",),
    credit="This work is based on Ironsworn (found at https://www.ironswornrpg.com), created by "
    "Shawn Tomkin, and licensed for our use "
    "under the Creative Commons Attribution 4.0 International license "
    "(https://creativecommons.org/licenses/by/4.0/).",
)
