"""Lancer: a d20, and the highest of the accuracy or difficulty dice."""

from collections.abc import Iterator

from rules.message import Text, _
from rules.systems.common import (
    CRITICAL,
    FAILURE,
    MODIFIER,
    PARTIAL,
    ROLLED,
    SUCCESS,
    TOTAL,
    VS,
    added,
    against,
    count,
    flag,
    margin,
)
from rules.systems.pools import Kind, Pool, Tally
from rules.systems.statement import Ask, Grade, Outcome, Step
from rules.systems.system import Roll, System

KINDS = ("attack", "tech", "save", "risky", "heroic")
HIT = Outcome("success", _("Hit"), Grade.GOOD)
MISS = Outcome("failure", _("Miss"), Grade.BAD)


def settle(ask: Ask) -> Text | None:
    if ask.vs is not None and not any(ask[kind] for kind in KINDS):
        ask["attack"] = 1
    return _("A skill check has no target.") if is_check(ask) and ask.vs is not None else None


def is_check(ask: Ask) -> bool:
    return not (ask["attack"] or ask["tech"] or ask["save"])


def target(ask: Ask) -> int | None:
    return (20 if ask["heroic"] else 10) if is_check(ask) else ask.vs


def pools(ask: Ask) -> list[Pool]:
    edge = ask["accuracy"] - ask["difficulty"]
    kind = Kind("accuracy", _("Accuracy")) if edge > 0 else Kind("difficulty", _("Difficulty"))
    return [
        Pool(1, 20, TOTAL),
        Pool(abs(edge), 6, {"edge": int if edge > 0 else int.__neg__}, kind, keep=abs(edge) > 1),
    ]


def total(ask: Ask, t: Tally) -> int:
    return t["dice"] + t["edge"] + ask.n


def judge(ask: Ask, t: Tally) -> Outcome:
    rolled = total(ask, t)
    plain = against(rolled, target(ask))
    if not ask["attack"]:
        return PARTIAL if ask["risky"] and 10 <= rolled < 20 else plain
    if plain is FAILURE:
        return MISS
    return CRITICAL if rolled >= 20 else HIT if plain is SUCCESS else ROLLED


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], t["edge"], ask.n, vs=target(ask))
    yield margin(total(ask, t), target(ask))


def steps(roll: Roll) -> Iterator[Step]:
    ask = roll.ask
    if roll.outcome is FAILURE and is_check(ask) and not (ask["heroic"] or roll.step):
        harder = {"risky": 1 - ask["risky"], "heroic": ask["risky"]}
        yield Step("push", _("Push it"), pools=roll.request.pools, changes=harder)


SYSTEM = System(
    "lancer",
    "Lancer",
    "lancer +2 accuracy vs 10",
    MODIFIER,
    (
        count("accuracy", "acc"),
        count("difficulty", "diff"),
        *(flag(kind, group="kind") for kind in KINDS),
        VS,
    ),
    outcomes=(CRITICAL, HIT, SUCCESS, PARTIAL, ROLLED, MISS, FAILURE),
    pools=pools,
    judge=judge,
    total=total,
    tell=tell,
    steps=steps,
    settle=settle,
    credit="Undercup is not an official Lancer product; it is a third party work, and is not "
    "affiliated with Massif Press. Undercup is published via the Lancer Third Party License. "
    "Lancer is copyright Massif Press.",
    notes=("Unconfirmed: a pushed risky check is heroic, and a heroic one cannot be pushed.",),
)
