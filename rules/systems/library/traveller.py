"""Mongoose Traveller, second edition: 2d6 against 8, and the Effect."""

from collections.abc import Iterator
from math import inf

from rules.message import Text, _, signed
from rules.systems.common import FAILURE, MODIFIER, SUCCESS, added, edged, flag, plus_main, versus
from rules.systems.pools import Pool, Tally
from rules.systems.statement import Alias, Ask, Grade, Initiative, Outcome
from rules.systems.system import System

BY_EFFECT = (
    (6, Outcome("exceptional-success", _("Exceptional success"), Grade.GREAT)),
    (1, SUCCESS),
    (0, Outcome("marginal-success", _("Marginal success"), Grade.GOOD)),
    (-1, Outcome("marginal-failure", _("Marginal failure"), Grade.BAD)),
    (-5, FAILURE),
    (-inf, Outcome("exceptional-failure", _("Exceptional failure"), Grade.DISASTER)),
)


def pools(ask: Ask) -> list[Pool]:
    return [edged(2, 6, ask["boon"] - ask["bane"])]


def judge(ask: Ask, t: Tally) -> Outcome:
    effect = plus_main(ask, t) - ask["vs"]
    return next(outcome for least, outcome in BY_EFFECT if effect >= least)


def tell(ask: Ask, t: Tally) -> Iterator[Text]:
    yield added(t["dice"], ask.n, vs=ask.vs)
    yield _("Effect {effect}", effect=signed(plus_main(ask, t) - ask["vs"]))


SYSTEM = System(
    "traveller",
    "Mongoose Traveller, second edition",
    "traveller +1 boon",
    MODIFIER,
    (flag("boon"), flag("bane"), versus(default=8)),
    outcomes=tuple(outcome for _least, outcome in BY_EFFECT),
    total=plus_main,
    pools=pools,
    judge=judge,
    tell=tell,
    also=("traveler",),
    spellings=(Alias(r"(?:vs ?)?([0-9]+)\+(?! ?[0-9])", "vs {1}"),),
    initiative=Initiative("2d6+{}"),
    credit="Traveller is a trademark of Mongoose Publishing.",
)
