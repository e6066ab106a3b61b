"""The figures that a player asks for."""

from collections import Counter
from dataclasses import dataclass
from math import fsum, nextafter

from rules.dice.arithmetic import COMPARISONS
from rules.dice.errors import NotationError
from rules.dice.odds.exact import Exact
from rules.dice.odds.weights import BUDGET, OutOfReachError, Weights, ways
from rules.dice.request import Request
from rules.dice.roller import Roller
from rules.dice.source import Dice
from rules.dice.tree import PLAIN, Check, Job, Pool, Value, counts_successes, pools, size
from rules.message import _

MAX_SAMPLES = 20_000


@dataclass(frozen=True, slots=True)
class Versus:
    """The chances of a higher, an equal and a lower total than the other roll."""

    win: float
    tie: float
    lose: float


@dataclass(frozen=True, slots=True)
class Target:
    op: str
    total: int

    def is_met_by(self, total: int) -> bool:
        return COMPARISONS[self.op](total, self.total)


@dataclass(frozen=True, slots=True)
class Odds:
    mean: float
    spread: float
    """The standard deviation."""
    distribution: dict[int, float]
    """The chance of each total, lowest first."""
    chance: float | None
    """The chance of passing the roll's test, if it has one."""
    target: Target | None
    """That test, unless it has dice of its own."""
    any_success: float | None
    """The chance of one success or more, if the roll counts them."""
    versus: Versus | None
    rival: dict[int, float]
    """The distribution of the roll to beat, if there is one."""
    samples: int
    """How many rolls the figures come from; 0 if they are exact."""
    open_ended: bool
    """Dice explode without limit, so the distribution stops where it becomes negligible."""
    outcomes: dict[str | None, float]
    """The chance of each of a macro's outcomes. None stands for the totals that have none."""

    @property
    def exact(self) -> bool:
        return not self.samples


def odds(request: Request, versus: Request | None = None) -> Odds:
    """The odds of one roll (of each, if it is repeated). Takes well under a second."""
    job, rival = _only_job(request), _only_job(versus) if versus else None
    if rival and isinstance(rival.node, Check):
        raise NotationError(
            _("The roll to beat cannot have a test of its own. Give only its dice.")
        )
    try:
        return _exactly(job, rival)
    except OutOfReachError:
        return _by_sampling(job, rival)


def _only_job(request: Request) -> Job:
    if len(request.jobs) > 1:
        raise NotationError(_("Odds are for one roll at a time. Leave out the ; and what follows."))
    return request.jobs[0]


def _exactly(job: Job, rival: Job | None) -> Odds:
    exact, node = Exact(), job.node
    totals = exact.totals(node.item if isinstance(node, Check) else node)
    passes = exact.passes(totals, node) if isinstance(node, Check) else None
    others = exact.totals(rival.node) if rival else {}
    signs = exact.calc.compare(totals, others) if rival else None
    return _summary(job, totals, passes, others, signs, samples=0)


def _by_sampling(job: Job, rival: Job | None) -> Odds:
    """Roll until the budget is spent. The seed is fixed, so the same question gets one answer."""
    totals, passes, others, signs = (Counter[Value]() for _each in range(4))
    nodes = [job.node, rival.node] if rival else [job.node]
    per_sample = 5 + 2.5 * sum(map(size, nodes))
    per_die = max((_die_price(pool) for node in nodes for pool in pools(node)), default=0)
    dice, spent, samples = Dice(b"odds", budget=float("inf")), 0.0, 0
    while spent < BUDGET and samples < MAX_SAMPLES:
        result = Roller(dice).result(job)
        totals[result.total] += 1
        if result.verdict:
            passes[int(result.verdict.success)] += 1
        if rival:
            other = Roller(dice).result(rival).total
            others[other] += 1
            signs[(result.total > other) - (result.total < other)] += 1
        spent += per_sample + sum(6 + per_die * len(faces) for _sides, faces in dice.rolled)
        samples += 1
        dice.rolled.clear()
    return _summary(job, totals, passes, others, signs, samples)


def _die_price(pool: Pool) -> float:
    mods = pool.mods
    if mods is not PLAIN:
        return 0.2 + 0.2 * (len(mods.reroll) + len(mods.select) + 2 * bool(mods.success))
    return 0.03 if pool.faces[1] < 256 and not pool.special else 0.2


def _share(weights: Weights, outcome: int) -> float:
    """A chance that is 0 or 1 only if it is impossible or certain, however a float would round."""
    weight, every = weights.get(outcome, 0), ways(weights)
    if weight in (0, every):
        return weight / every
    return min(max(weight / every, nextafter(0, 1)), nextafter(1, 0))


def _summary(
    job: Job,
    totals: Weights,
    passes: Weights | None,
    others: Weights,
    signs: Weights | None,
    samples: int,
) -> Odds:
    every = ways(totals)
    mean = sum([int(total) * weight for total, weight in totals.items()]) / every
    distribution = _distribution(totals)
    variance = fsum([(total - mean) ** 2 * chance for total, chance in distribution.items()])
    some = sum(weight for total, weight in totals.items() if total > 0)
    hits: Weights = {0: every - some, 1: some}
    explosions = [pool.mods.explode for pool in pools(job.node)]
    return Odds(
        mean=mean,
        spread=variance**0.5,
        distribution=distribution,
        chance=_share(passes, 1) if passes else None,
        target=_target(job),
        any_success=_share(hits, 1) if counts_successes(job.node) else None,
        versus=Versus(*(_share(signs, sign) for sign in (1, 0, -1))) if signs else None,
        rival=_distribution(others),
        samples=samples,
        open_ended=any(rule and not rule.once and rule.cap is None for rule in explosions),
        outcomes=_outcomes(job, totals),
    )


def _distribution(totals: Weights) -> dict[int, float]:
    every = ways(totals)
    return {int(total): totals[total] / every for total in sorted(totals)}


def _target(job: Job) -> Target | None:
    if not isinstance(check := job.node, Check) or any(pools(check.target)):
        return None
    [total] = Exact().totals(check.target)
    return Target(check.op, int(total))


def _outcomes(job: Job, totals: Weights) -> dict[str | None, float]:
    if not job.outcomes:
        return {}
    places: dict[str | None, int] = {band.name: at for at, band in enumerate(job.outcomes.bands)}
    weights = Counter[Value]()
    for total, weight in totals.items():
        weights[places.setdefault(job.outcomes.classify(int(total)), -1)] += weight
    return {name: _share(weights, place) for name, place in places.items()}
