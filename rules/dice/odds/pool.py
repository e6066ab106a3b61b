"""The exact distribution of one pool of a known count and size."""

from collections import Counter
from functools import partial
from itertools import combinations
from math import comb, log

from rules.dice.odds.weights import Calculator, OutOfReachError, Weights, ways
from rules.dice.throwing import dropped
from rules.dice.tree import PLAIN, SPECIAL_DICE, ByFace, ByRank, Explode, Faces, Modifiers, Value

NEGLIGIBLE = 10**12
"""Explosions are followed until going further is rarer than one in this."""


def _split(die: Weights, faces: Faces | None) -> tuple[Weights, Weights]:
    """The faces that match, and the others."""
    inside = {face: weight for face, weight in die.items() if faces and face in faces}
    return inside, {face: weight for face, weight in die.items() if face not in inside}


class PoolOdds:
    def __init__(self, calculator: Calculator, count: int, sides: int, mods: Modifiers) -> None:
        self.calc = calculator
        self.count = count
        self.sides = sides
        self.mods = mods
        self.by_rank = [rule for rule in mods.select if isinstance(rule, ByRank)]
        self.by_face = [rule for rule in mods.select if isinstance(rule, ByFace)]

    def weights(self, special: str) -> Weights:
        mods, explode = self.mods, self.mods.explode
        if self.count == 0:
            return {0: 1}
        if mods is PLAIN and not special:
            return self.calc.plain_sum(self.count, self.sides)
        if list(mods.select[: len(self.by_rank)]) != self.by_rank:
            raise OutOfReachError
        die = self._rerolled(special)
        if mods.reroll_rank or mods.edge or mods.implode or mods.cancel:
            return self._with_rare_rule(die)
        if mods.unique:
            return self._unique(die)
        if explode is None:
            return self._kept(die)
        hot, cold = _split(die, explode.faces or Faces("=", self.sides))
        if not hot:
            return self._kept(die)
        if explode.compound:
            return self._kept(self._chain(hot, cold, explode))
        if self.by_rank:
            return self._kept_after_exploding(hot, cold, explode)
        if explode.cap is not None:
            return self._one_extra(die, cold, explode)
        return self.calc.repeat(self.count, self._chain(hot, cold, explode))

    def _worth(self, face: Value) -> Value:
        face = self.mods.clamp(int(face))
        return self.mods.worth(face) if self._is_kept(face) else 0

    def _is_kept(self, face: int) -> bool:
        return all((face in rule.faces) == rule.keep for rule in self.by_face)

    def _places(self, count: int) -> range:
        places = range(count)
        for rule in self.by_rank:
            places = rule.survivors(places)
        return places

    def _rerolled(self, special: str) -> Weights:
        self.calc.spend(self.sides * (3 + len(self.mods.reroll) + len(self.by_face)))
        die: Weights = dict(Counter(SPECIAL_DICE.get(special) or range(1, self.sides + 1)))
        if not self.mods.reroll:
            return die
        good = {face: n for face, n in die.items() if not any(face in f for f in self.mods.reroll)}
        if self.mods.reroll_once and good:
            bad = self.sides - ways(good)
            return {face: n * bad + good.get(face, 0) * self.sides for face, n in die.items()}
        if not good and not self.mods.reroll_once:
            raise OutOfReachError
        return good or die

    def _kept(self, die: Weights) -> Weights:
        places = self._places(self.count)
        if len(places) == self.count:
            return self._sum(self.count, die)
        return self.calc.ranked(self.count, die, places, self._worth)

    def _sum(self, count: int, die: Weights) -> Weights:
        return self.calc.repeat(count, self.calc.apply(self._worth, die))

    def _with_rare_rule(self, die: Weights) -> Weights:
        """Each of these has a method only while it is the one such rule."""
        mods, explode = self.mods, self.mods.explode
        rules = (mods.reroll_rank, mods.edge, mods.implode, mods.cancel, mods.unique)
        if sum(map(bool, rules)) > 1 or (self.by_rank and not mods.cancel):
            raise OutOfReachError
        if explode is None:
            if mods.reroll_rank:
                return self._rerolled_by_rank(die, mods.reroll_rank)
            return self._cancelled(die) if mods.cancel else self._imploded(die, None, {})
        if mods.reroll_rank or mods.cancel or explode != Explode(explode.faces, once=explode.once):
            raise OutOfReachError
        trigger = explode.faces or Faces("=", self.sides)
        hot, cold = _split(die, trigger)
        extra = self._sum(1, die) if explode.once or not hot else self._chain(hot, cold, explode)
        return (self._edged if mods.edge else self._imploded)(die, trigger, extra)

    def _rerolled_by_rank(self, die: Weights, rule: ByRank) -> Weights:
        staying = ByRank(False, rule.end, rule.count).survivors(range(self.count))
        stay = self.calc.ranked(self.count, die, staying, self._worth)
        return self.calc.add(stay, self._sum(self.count - len(staying), die))

    def _cancelled(self, die: Weights) -> Weights:
        """Each total carries, in its low digits, how far the failures outnumber the cancels."""
        mods, count, base = self.mods, self.count, 2 * self.count + 1

        def packed(face: Value) -> Value:
            shown = mods.clamp(int(face))
            if not self._is_kept(shown):
                return 0
            fails, cancels = (bool(f and shown in f) for f in (mods.failure, mods.cancel))
            return (mods.worth(shown) + fails) * base + fails - cancels

        def unpacked(total: Value) -> Value:
            successes, excess = divmod(total + count, base)
            return successes - max(excess - count, 0)

        return self.calc.apply(unpacked, self.calc.ranked(count, die, self._places(count), packed))

    def _imploded(self, die: Weights, trigger: Faces | None, extra: Weights) -> Weights:
        """`extra` is the worth of what one explosion adds."""
        calc, cases = self.calc, []
        penalty: Weights = {-face: 1 for face in range(1, self.sides + 1)}
        nothing: Weights = {0: 1}
        for part, lost in zip(_split(die, self.mods.implode), (penalty, nothing), strict=True):
            for faces, gained in zip(_split(part, trigger), (extra, nothing), strict=True):
                if faces:
                    cases.append(
                        (ways(faces), calc.add(calc.add(self._sum(1, faces), lost), gained))
                    )
        return calc.repeat(self.count, calc.mix(cases))

    def _edged(self, die: Weights, trigger: Faces | None, extra: Weights) -> Weights:
        """Each total of the dice that stay carries, in its low digits, how many explode."""
        calc, base, thrown = self.calc, self.count + 1, self.count + abs(self.mods.edge)
        hot, _ = _split(die, trigger)
        places = self.mods.edge_drop.survivors(range(thrown))
        packed = calc.ranked(thrown, die, places, lambda f: self._worth(f) * base + (f in hot))
        parts: dict[int, Weights] = {}
        for total, weight in packed.items():
            parts.setdefault(int(total % base), {})[total // base] = weight
        return calc.mix(
            (ways(part), calc.add(part, calc.repeat(blasts, extra)))
            for blasts, part in parts.items()
        )

    def _unique(self, die: Weights) -> Weights:
        """Every set of different faces is as likely as any other."""
        mods = self.mods
        if not mods.unique or mods.unique.faces or mods.unique.once:
            raise OutOfReachError
        if len(set(die.values())) > 1 or not self.count <= min(len(die), 50):
            raise OutOfReachError
        self.calc.spend(comb(len(die), self.count) * (self.count + 4) * (2 + len(mods.select)))
        totals = Counter[Value]()
        for hand in combinations([mods.clamp(int(face)) for face in die], self.count):
            lost = dropped(hand, mods.select)
            totals[sum(mods.worth(face) for at, face in enumerate(hand) if at not in lost)] += 1
        return totals

    def _chain(self, hot: Weights, cold: Weights, explode: Explode) -> Weights:
        """One die with all the dice that it sets off: their worth, or a compound die's face."""
        if not cold and not explode.once:
            raise OutOfReachError

        def value(less: int, face: Value) -> Value:
            return face - less if explode.compound else self._worth(face - less)

        def valued(less: int) -> tuple[Weights, Weights]:
            change = partial(value, less)
            return self.calc.apply(change, hot), self.calc.apply(change, cold)

        total, extra = ways(hot) + ways(cold), valued(explode.penetrate)
        depth = 1 if explode.once else int(log(NEGLIGIBLE) / log(total / ways(hot))) + 1
        self.calc.spend(depth * 15)
        rest: Weights = {0: 1}
        for level in reversed(range(depth + 1)):
            again, stops = extra if level else valued(0)
            scale = ways(rest)
            rest = self.calc.add(again, rest)
            for outcome, weight in stops.items():
                rest[outcome] = rest.get(outcome, 0) + weight * scale
        return rest

    def _one_extra(self, die: Weights, cold: Weights, explode: Explode) -> Weights:
        if explode.cap != 1 or not cold:
            raise OutOfReachError
        every, calm = self._sum(self.count, die), self._sum(self.count, cold)
        lively = {total: n - calm.get(total, 0) for total, n in every.items()}
        lively = {total: n for total, n in lively.items() if n}
        with_extra = self.calc.add(lively, self._sum(1, die))
        return self.calc.mix([(ways(calm), calm), (ways(lively), with_extra)])

    def _kept_after_exploding(self, hot: Weights, cold: Weights, explode: Explode) -> Weights:
        """Each chain ends on one cold die, so the pool is `count` cold dice under some hot ones."""
        chains = not (explode.once or explode.penetrate) and explode.cap is None
        if not (chains and cold and max(cold) < min(hot)):
            raise OutOfReachError
        count, total = self.count, ways(hot) + ways(cold)
        cases: list[tuple[int, Weights]] = []
        share, unreached = ways(cold) ** count, total**count
        while True:  # a negative binomial; `unreached` is the weight of the cases still to come
            extra = len(cases)
            self.calc.spend(40 + (count + extra) / 10)
            places = self._places(count + extra)
            below = range(min(places.start, count), min(places.stop, count))
            above = range(max(places.start - count, 0), max(places.stop - count, 0))
            low = self.calc.ranked(count, cold, below, self._worth)
            high = self.calc.ranked(extra, hot, above, self._worth)
            cases.append((share, self.calc.add(low, high)))
            unreached -= share
            if unreached * NEGLIGIBLE < total ** (count + extra):
                break
            share = share * ways(hot) * (count + extra) // (extra + 1)
            unreached *= total
        return self.calc.mix((n * total ** (extra - at), w) for at, (n, w) in enumerate(cases))
