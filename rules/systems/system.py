"""A system, a roll that is asked of it, and the roll that was made."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from rules.dice import Dice
from rules.errors import RuleError
from rules.message import Text, _, dotted
from rules.systems.chances import Odds, first_odds, step_higher, step_odds, total_odds
from rules.systems.pools import Group, Numbers, Pool, Tally, Throw
from rules.systems.statement import Alias, Ask, Flag, Initiative, Main, Outcome, Step, Word

MOST_DICE = 40
MOST_STEPS = 8  # so that a packed step stays short


class System(NamedTuple):
    id: str
    name: str
    example: str
    main: Main | None
    words: tuple[Word, ...]
    pools: Callable[[Ask], Sequence[Pool]]
    outcomes: tuple[Outcome, ...]
    """Best first."""
    judge: Callable[[Ask, Tally], Outcome]
    total: Callable[[Ask, Tally], int]
    """The roll as one number: its sum, or its successes."""
    tell: Callable[[Ask, Tally], Iterable[Text]]
    """The arithmetic, then any remarks. Blanks are left out."""
    flags: tuple[Flag, ...] = ()
    steps: Callable[[Roll], Iterable[Step]] | None = None
    pushes: Callable[[Ask, Tally], bool] | None = None
    """Whether a roll typed with `push` takes its step `push` at once."""
    unused: Callable[[Roll], Iterable[tuple[str, int]]] | None = None
    """Dice that the verdict ignored, by kind and position, other than by `Pool.keep`."""
    settle: Callable[[Ask], Text | None] | None = None
    """Fills in what one word implies for another, or says why they cannot go together."""
    also: tuple[str, ...] = ()
    """Other ids."""
    spellings: tuple[Alias, ...] = ()
    """Tried at each word after the id."""
    aliases: tuple[Alias, ...] = ()
    """Tried in place of the id."""
    most_dice: int = MOST_DICE
    sheet: str | None = "{}"
    """What follows the id when a sheet's number is rolled. None if one number is not enough."""
    carried: tuple[str, ...] = ()
    """Words that a roll of a sheet's number takes from that sheet, unless they are typed."""
    initiative: Initiative | None = None
    """None where the table chooses who goes next."""
    credit: str = ""
    notes: tuple[str, ...] = ()
    """For the manual: rules that no source confirmed, and choices of ours."""

    @property
    def title(self) -> str:
        """The name, without its edition or its other games."""
        return self.name.partition(", ")[0].partition(" (")[0]

    @property
    def usage(self) -> str:
        groups: dict[str, list[str]] = {}
        for word in self.words:
            groups.setdefault(word.group or f" {word.name}", []).append(word.usage)
        main = [self.main.hint] if self.main else []
        return " ".join([self.id, *main, *(f"[{'|'.join(some)}]" for some in groups.values())])

    def for_number(self, number: int) -> str | None:
        """The roll of a number on a sheet, as it is typed."""
        return self.sheet and f"{self.id} {self.sheet.format(number)}"

    def for_dice(self, dice: str) -> str | None:
        """The same for dice on a sheet, where the game writes its numbers so: `savage d8`."""
        return f"{self.id} {dice}" if self.main and "d" in self.main.form else None

    def spell(self, ask: Ask) -> str:
        parts = [self.id]
        if main := self.main:
            parts += [main.form.format(ask[key]) for key in main.keys if key in ask]
        if ask.mod:
            parts.append(f"{ask.mod:+}")
        for word in self.words:
            if (value := ask.get(word.name, word.default)) != word.default:
                parts.append(f"{word.name} {value}" if word.span else word.name)
        return " ".join(parts)


class Request(NamedTuple):
    system: System
    ask: Ask
    pools: Sequence[Pool]
    spelling: str
    """How it was read, without the label or the repeat."""
    label: str = ""
    times: int = 1
    named: tuple[str, ...] = ()
    """The names on a sheet that stood for numbers."""

    @property
    def whole(self) -> str:
        """The spelling with its repeat and its label."""
        repeat = f"{self.times}#" if self.times > 1 else ""
        return repeat + self.spelling + (f" # {self.label}" if self.label else "")

    @property
    def canonical(self) -> str:
        return self.spelling.replace(" ", ":")

    def roll(self, dice: Dice) -> Roll:
        """One roll, whatever `times` is."""
        roll, pushes = Roll(self, self.ask, self.pools, dice), self.system.pushes
        if pushes and self.ask["push"] and pushes(self.ask, roll.tally):
            roll = roll.take(next(step for step in roll.steps if step.id == "push"), dice)
            roll.path = ()  # replaying the request pushes it again
        return roll

    def rolls(self, dice: Dice) -> list[Roll]:
        return [self.roll(dice) for _time in range(self.times)]

    def odds(self) -> Odds:
        return first_odds(self.system, self.ask, self.pools)

    def totals(self) -> dict[int, float]:
        """The chance of each total, lowest first."""
        return total_odds(self.system, self.ask, self.pools)


class Roll:
    before: Roll | None = None
    """The roll that a step turned into this one."""
    step: Step | None = None
    tries: Sequence[Roll] = ()
    """If that step keeps the best of several rolls, the new ones, whether they stood or not."""
    path: tuple[int, ...] = ()
    """The place of each step taken, among those that were offered."""
    _steps: tuple[Step, ...] | None = None

    def __init__(self, request: Request, ask: Ask, pools: Sequence[Pool], dice: Dice) -> None:
        self.request, self.ask = request, ask
        self.tally = tally = Numbers()
        self.throws: list[Throw] = []
        for pool in pools:
            self.throws.append(Throw(pool, dice, tally))
        self.outcome = request.system.judge(ask, tally)

    @property
    def flags(self) -> list[Flag]:
        ask, tally, raised = self.ask, self.tally, []
        for flag in self.request.system.flags:
            if flag.test(ask, tally):
                raised.append(flag)
        return raised

    @property
    def total(self) -> int:
        return self.request.system.total(self.ask, self.tally)

    @property
    def groups(self) -> list[Group]:
        ignores = self.request.system.unused
        unused = set(ignores(self)) if ignores else ()
        return [throw.drawn(unused) for throw in self.throws if throw.chains]

    @property
    def dice_text(self) -> Text:
        return dotted(*[group.text for group in self.groups])

    @property
    def working(self) -> Text:
        return next(iter(self.request.system.tell(self.ask, self.tally)))

    @property
    def remarks(self) -> list[Text]:
        """What else the card says, besides the flags: a margin, degrees, momentum."""
        _working, *remarks = self.request.system.tell(self.ask, self.tally)
        return [remark for remark in remarks if remark != ""]

    @property
    def thrown(self) -> list[tuple[int, int]]:
        """Every (sides, face) that was drawn, in order, from the first roll on."""
        throws = [throw for roll in self.tries or [self] for throw in roll.throws]
        own = [(throw.pool.sides, face) for throw in throws for face in throw.thrown]
        return self.before.thrown + own if self.before else own

    @property
    def faces(self) -> list[int]:
        return [face for _sides, face in self.thrown]

    @property
    def steps(self) -> tuple[Step, ...]:
        if self._steps is None:
            offer = self.request.system.steps
            self._steps = tuple(offer(self)) if offer and len(self.path) < MOST_STEPS else ()
        return self._steps

    def take(self, step: Step, dice: Dice, answer: int | None = None) -> Roll:
        """The roll after a step. `answer` is the player's, to a step that asks."""
        if step.then:
            return self._following(step, answer).roll(dice)
        ask, pools = Ask({**self.ask, **step.changes}), step.pools or self.held()
        if merit := step.merit:
            tries = [Roll(self.request, ask, pools, dice) for _try in range(step.tries)]
            best = max([self, *tries], key=lambda roll: merit(ask, roll.tally))
            after = Roll(self.request, ask, best.held(), dice)
            after.tries = tries
        else:
            after = Roll(self.request, ask, pools, dice)
        after.before, after.step, after.path = self, step, (*self.path, self.steps.index(step))
        return after

    def odds(self, step: Step) -> Odds | None:
        """How the roll may stand after a step. None if the step asks for a number first."""
        if step.then:
            return None if step.asks else self._following(step, None).odds()
        ask, pools = Ask({**self.ask, **step.changes}), step.pools or self.held()
        return step_odds(self.request.system, ask, pools, step, self.tally)

    def higher(self, step: Step) -> float:
        """The chance of a higher total, after a step that changes this roll."""
        ask, pools = Ask({**self.ask, **step.changes}), step.pools or self.held()
        return step_higher(self.request.system, ask, pools, step, self.tally, self.total)

    # The rest is for a system's file, to say what its steps are.

    def took(self, step: str) -> bool:
        roll: Roll | None = self
        while roll and roll.step and roll.step.id != step:
            roll = roll.before
        return bool(roll and roll.step)

    def firsts(self, kind: str = "plain") -> list[int]:
        """The face of each die of a kind, explosions aside."""
        throws = [throw for throw in self.throws if throw.pool.kind.id == kind]
        return [chain[0] for throw in throws for chain in throw.chains]

    def held(self, but: Collection[tuple[str, int]] = ()) -> list[Pool]:
        """The pools with each die as it fell, but for some, by kind and position."""
        return [
            throw.pool._replace(
                held=tuple(
                    None if (throw.pool.kind.id, at) in but else chain
                    for at, chain in enumerate(throw.chains)
                )
            )
            for throw in self.throws
        ]

    def rerolling(self, which: Callable[[Pool, int], bool]) -> list[Pool]:
        """The pools with the dice whose face `which` picks to be thrown again. Empty if none."""
        picked = {
            (throw.pool.kind.id, at)
            for throw in self.throws
            for at, chain in enumerate(throw.chains)
            if which(throw.pool, chain[0])
        }
        return self.held(picked) if picked else []

    def pushed(self) -> list[Pool]:
        pools = self.rerolling(lambda pool, face: face in pool.push) or self.held()
        return [pool._replace(size=pool.size + pool.joining) for pool in pools]

    def _following(self, step: Step, answer: int | None) -> Request:
        system, ask = self.request.system, Ask(step.then or {})
        if step.asks and (main := system.main):
            if answer is None or not main.low <= answer <= main.high:
                raise RuleError(
                    _("Give a number from {low} to {high}.", low=main.low, high=main.high)
                )
            ask["n"] = answer
        return Request(system, ask, system.pools(ask), system.spell(ask), self.request.label)
