"""Exact odds, found by putting a system's own verdict to every tally that its dice can make."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import nextafter
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from rules.systems.pools import Pool, Tally
from rules.systems.statement import Ask, Flag, Grade, Outcome, Step
from rules.systems.weights import PUSHED, tallies

ENDLESS: int = Pool._field_defaults["enough"]

A = TypeVar("A", bound=Hashable)
Question: TypeAlias = Callable[[Ask, Tally], A]


class Verdicts(Protocol):
    """What the odds need of a system."""

    @property
    def outcomes(self) -> tuple[Outcome, ...]: ...
    @property
    def judge(self) -> Question[Outcome]: ...
    @property
    def total(self) -> Question[int]: ...
    @property
    def flags(self) -> tuple[Flag, ...]: ...
    @property
    def pushes(self) -> Question[bool] | None: ...


class Odds(NamedTuple):
    outcomes: dict[Outcome, float]
    """Those that can happen, best first."""
    flags: dict[Flag, float]
    """Those that can happen."""

    def at_least(self, grade: Grade) -> float:
        return min(1.0, sum(p for outcome, p in self.outcomes.items() if outcome.grade >= grade))


def first_odds(system: Verdicts, ask: Ask, pools: Sequence[Pool]) -> Odds:
    return _first(system, ask, pools).odds(system)


def total_odds(system: Verdicts, ask: Ask, pools: Sequence[Pool]) -> dict[int, float]:
    # An outcome may be settled early in a run of explosions, but a total never is.
    endless = [pool._replace(enough=ENDLESS) for pool in pools]
    return dict(sorted(_first(system, ask, endless).answers(system.total).items()))


def step_odds(system: Verdicts, ask: Ask, pools: Sequence[Pool], step: Step, old: Tally) -> Odds:
    return _after(step, ask, pools, old).odds(system)


def step_higher(
    system: Verdicts, ask: Ask, pools: Sequence[Pool], step: Step, old: Tally, total: int
) -> float:
    # A die that explodes past every score of the old roll has beaten it.
    past = max(old.values(), default=0) + 1
    table = _after(step, ask, [pool._replace(enough=past) for pool in pools], old)
    return _shares(table.answers(lambda ask, t: system.total(ask, t) > total)).get(True, 0.0)


def _first(system: Verdicts, ask: Ask, pools: Sequence[Pool]) -> "_Table":
    pushes = system.pushes if ask["push"] else None
    return _Pushing(ask, pools, pushes) if pushes else _Table(ask, pools)


def _after(step: Step, ask: Ask, pools: Sequence[Pool], old: Tally) -> "_Table":
    return _BestOf(ask, pools, step.merit, step.tries, old) if step.merit else _Table(ask, pools)


class _Probe(dict[str, int]):
    """Notes which scores a question reads."""

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, 0)


class _Table:
    def __init__(self, ask: Ask, pools: Sequence[Pool]) -> None:
        self._ask, self._pools = ask, pools
        self._known: dict[frozenset[str], list[tuple[dict[str, int], float]]] = {}

    def odds(self, system: Verdicts) -> Odds:
        outcomes = _shares(self.answers(system.judge))
        flags = {flag: _shares(self.answers(_truth(flag))).get(True) for flag in system.flags}
        return Odds(
            {outcome: outcomes[outcome] for outcome in sorted(outcomes, key=system.outcomes.index)},
            {flag: chance for flag, chance in flags.items() if chance},
        )

    def answers(self, question: Question[A]) -> dict[A, float]:
        ask, probe = self._ask, _Probe()
        question(ask, probe)
        while True:
            if (names := frozenset(probe)) not in self._known:
                self._known[names] = tallies(self._pools, list(probe))
            found = defaultdict[A, float](float)
            try:
                for tally, chance in self._known[names]:
                    found[question(ask, tally)] += chance
            except KeyError:
                # This branch reads scores that are not followed yet: learn which, and start over.
                probe = _Probe(tally)
                question(ask, probe)
            else:
                return found


class _AfterPush(Mapping[str, int]):
    def __init__(self, tally: Tally) -> None:
        self._tally = tally

    def __getitem__(self, name: str) -> int:
        return self._tally[name + PUSHED]

    def __iter__(self) -> Iterator[str]:
        return (name.removesuffix(PUSHED) for name in self._tally if name.endswith(PUSHED))

    def __len__(self) -> int:
        return sum(1 for _name in self)


class _Pushing(_Table):
    def __init__(self, ask: Ask, pools: Sequence[Pool], pushes: Question[bool]) -> None:
        super().__init__(ask, pools)
        self._pushes = pushes

    def answers(self, question: Question[A]) -> dict[A, float]:
        return super().answers(
            lambda ask, t: question(ask, _AfterPush(t) if self._pushes(ask, t) else t)
        )


class _BestOf(_Table):
    def __init__(
        self, ask: Ask, pools: Sequence[Pool], merit: Question[float], tries: int, old: Tally
    ) -> None:
        super().__init__(ask, pools)
        self._merit, self._tries, self._old = merit, tries, old

    def answers(self, question: Question[A]) -> dict[A, float]:
        def rated(ask: Ask, tally: Tally) -> tuple[float, A]:
            return self._merit(ask, tally), question(ask, tally)

        each, best = super().answers(rated), {rated(self._ask, self._old): 1.0}
        for _try in range(self._tries):
            before, best = best, defaultdict(float)
            for old, p in before.items():
                for new, q in each.items():
                    best[new if new[0] > old[0] else old] += p * q
        found = defaultdict[A, float](float)
        for (_merit, answer), chance in best.items():
            found[answer] += chance
        return found


def _truth(flag: Flag) -> Question[bool]:
    return lambda ask, tally: bool(flag.test(ask, tally))


def _shares(chances: dict[A, float]) -> dict[A, float]:
    """Rounding must neither spoil a certainty nor make one."""
    if len(chances) == 1:
        return dict.fromkeys(chances, 1.0)
    return {answer: min(chance, nextafter(1, 0)) for answer, chance in chances.items()}
