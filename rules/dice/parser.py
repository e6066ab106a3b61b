"""Reading a whole request: repeats, several rolls, macros, advantage and labels."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import TypeAlias

from rules.dice.errors import Ambiguous, NotationError, UnknownNameError
from rules.dice.expression import ExpressionReader
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_RESULTS, MAX_THROWS
from rules.dice.request import Request, squeezed
from rules.dice.roller import TOO_MANY_THROWS
from rules.dice.scanner import Dialect, Scanner
from rules.dice.spelling import TagSpeller
from rules.dice.tree import (
    ByRank,
    Call,
    Chain,
    Check,
    Group,
    Job,
    Node,
    Number,
    Pool,
    Tagged,
    children,
    pools,
)
from rules.dice.words import DIE, EDGE, FUNCTION, NAME, is_macro_name, read_label, tidy

Names: TypeAlias = Callable[[str], str | None]

_PLAIN_START = re.compile(r"[0-9]*d[0-9]")
_COMMAND = re.compile(r"[/!]r(?:oll)?\s+")
_PRIVATE = re.compile(r"(?:^|(?<=[\s;]))(?:p(?=\s|;|\Z)|s#)")
_FLAG = re.compile(r"(?:s|ul|nr)\s+")
_FIRST_LABEL = re.compile(rf"\(([^()]*[^\W\d][^()]*)\)\s+(?=[0-9]|{DIE})")
_EDGE = re.compile(rf"{EDGE}\s+")
_SPLIT_DICE = re.compile(rf"([0-9]+)\s+(?={DIE})")
_SPACED_TIMES = re.compile(rf"([0-9]+)\s+x\s*(?=[0-9]*{DIE})")
_REPEAT = re.compile(
    rf"([0-9]+)(?:\s*#\s*|x\s*(?=[0-9]*{DIE}|[^\W\d])|\s+(?=[0-9]*{DIE}|[({{]|{FUNCTION}"
    r"|(?!(?:vs|dc|x)(?![a-z]))[^\W\d]))"
)
_SIGNED_DIE = re.compile(r"([-+])d([2-9]|[1-9][0-9]+|%)(?![0-9a-z!])")
_ALONE = re.compile(rf"\s*(?:;|#|\Z)|\s+(?!{EDGE}|vs|dc|x\b|tl?[0-9])[^\W\d]")
_NEXT_JOB = re.compile(r"\s*;[\s;]*")
_NUMBER = re.compile(r"[-+]?[0-9]+")

_SPACED, _TIGHT = TagSpeller(" "), TagSpeller("")


def parse(text: str, *, dialect: Dialect = "standard", names: Names | None = None) -> Request:
    """Understand all of the text, or raise NotationError.

    `names` gives the notation that a case-folded word stands for, or None. It is asked only
    about words that stand where dice or a number should.
    """
    if len(text) > MAX_LENGTH:
        raise NotationError(
            f"A request can be {MAX_LENGTH} characters long; that is {len(text):,}."
        )
    try:
        return _parse_plain(text, dialect)
    except UnknownNameError:
        if names is None:
            raise
    return _parse(text, dialect, cache(names))


def numbers_only(names: Names) -> Names:
    """The names that a macro may hold. With no dice among them, macros cannot loop or swell."""
    return lambda word: text if (text := names(word)) and _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=4096)
def _parse_plain(text: str, dialect: Dialect) -> Request:
    return _parse(text, dialect, None)


def _parse(text: str, dialect: Dialect, names: Names | None) -> Request:
    outcome = _attempt(text, dialect, names)
    while isinstance(outcome, Ambiguous):
        outcome = _settle(outcome, dialect, names)
    if isinstance(outcome, Request):
        return outcome
    if outcome.spelling and _is_refusal(_attempt(outcome.spelling, dialect, names)):
        raise NotationError(outcome.reason, outcome.text, outcome.position)
    raise outcome


def _attempt(text: str, dialect: Dialect, names: Names | None) -> Request | NotationError:
    scan = Scanner(text, dialect)
    try:
        return _request(_JobReader(scan, names).jobs(), scan)
    except UnknownNameError as error:
        if names is None:
            raise  # so that `parse` tries again with them
        return error
    except NotationError as error:
        return error


def _is_refusal(outcome: Request | NotationError) -> bool:
    """Another question is no refusal: a text with two doubts has them settled one at a time."""
    return not isinstance(outcome, Request | Ambiguous)


def _settle(question: Ambiguous, dialect: Dialect, names: Names | None) -> Request | NotationError:
    """Ask only if it is a true toss-up: the dialect has no say, and two readings can be rolled."""
    sound, refusals = {}, []
    for reading in question.readings:
        outcome = _attempt(reading.spelling, dialect, names)
        if _is_refusal(outcome):
            refusals.append(outcome)
        elif dialect == "roll20":
            return outcome
        else:
            sound[reading] = outcome
    if len(sound) > 1:
        raise Ambiguous(question.reason, question.text, question.position, tuple(sound))
    return next(iter(sound.values())) if sound else refusals[0]


def _request(jobs: list[Job], scan: Scanner) -> Request:
    _check_limits(jobs, scan)
    spelling = "; ".join(map(_SPACED.job, jobs))
    if len(spelling) > MAX_LENGTH:
        # Only the end of the last label may be lost, to keep it short enough to read again.
        roll = ";".join(map(_TIGHT.job, [*jobs[:-1], replace(jobs[-1], label="")]))
        label = ";".join(map(_TIGHT.job, jobs)).removeprefix(roll)
        spelling = (_fitted(roll, scan) + label)[:MAX_LENGTH].removesuffix(" !")
    label = ""
    if jobs[-1].label and not any(job.label for job in jobs[:-1]):
        label, jobs[-1] = jobs[-1].label, replace(jobs[-1], label="")
    return Request(tuple(jobs), spelling, label, tuple(scan.notes))


def _check_limits(jobs: list[Job], scan: Scanner) -> None:
    results, dice, throws = 0, 0, 0.0
    for job in jobs:
        results += job.times
        for pool in pools(job.node):
            if isinstance(pool.count, int) and pool.count:
                dice += job.times * pool.count
                throws += job.times * pool.count * pool.throws_per_die
    if results > MAX_RESULTS:
        raise NotationError(f"A request can make {MAX_RESULTS} rolls at most.", scan.text)
    if dice > MAX_DICE:
        raise NotationError(f"A request can roll {MAX_DICE:,} dice at most.", scan.text)
    if throws > MAX_THROWS:
        raise NotationError(TOO_MANY_THROWS, scan.text)


def _fitted(spelling: str, scan: Scanner) -> str:
    if len(spelling := squeezed(spelling)) > MAX_LENGTH:
        raise NotationError(
            f"Written out in full, that is over {MAX_LENGTH} characters.", scan.text
        )
    return spelling


class _JobReader:
    def __init__(self, scan: Scanner, names: Names | None, depth: int = 0) -> None:
        self.scan = scan
        self.names = names
        # Not a bound method, which would leave every reader for the cycle collector to free.
        self.expression = ExpressionReader(scan, partial(_operand_macro, scan, names))
        self.expression.depth = depth

    def jobs(self) -> list[Job]:
        scan = self.scan
        scan.take(_COMMAND)
        jobs = self._job()
        while not scan.done:
            if not scan.take(_NEXT_JOB):
                scan.skip_space()
                scan.refuse(f"“{scan.text[scan.at :].split()[0]}” does not fit here.", scan.at)
            if not scan.done:
                jobs += self._job()
        return jobs

    def _job(self) -> list[Job]:
        scan, times, label = self.scan, 1, ""
        self.expression.edge = None
        if not scan.peek(_PLAIN_START):
            times, label = self._opening()
            if (word := scan.peek(NAME)) and self._stands_alone(word):
                return self._whole_macro(word, times, label)
        node = self.expression.comparison()
        if edge := self.expression.edge:
            node = self._with_edge(node, edge)
        if not scan.done:
            label = tidy(f"{label} {self._label(may_have_edge=bool(_edge_die(node)))}")
        return [Job(node, times, label)]

    def _opening(self) -> tuple[int, str]:
        """The repeat count and the label that may come before a roll."""
        scan, times, label = self.scan, 1, ""
        scan.take(_FLAG)
        self._refuse_private()
        if (found := scan.peek(_FIRST_LABEL)) and not re.search(rf"\b[0-9]*{DIE}|;", found[1]):
            label, scan.at = tidy(scan.typed(found, 1)), found.end()
        self.expression.edge = scan.take(_EDGE)
        if found := scan.take(_SPLIT_DICE):
            count = found[1]
            scan.ask(found.start(), (count, "one total"), (f"{count}#", f"{count} rolls"))
        if found := scan.take(_SPACED_TIMES):
            count = found[1]
            scan.ask(found.start(), (f"{count}*", "multiply"), (f"{count}#", f"{count} rolls"))
        if found := scan.take(_REPEAT):
            times = int(found[1])
            if not 1 <= times <= MAX_RESULTS:
                scan.refuse(f"A roll can be repeated from 1 to {MAX_RESULTS} times.", found.start())
        if found := scan.take(_SIGNED_DIE):
            self._ask_about_sign(found)
        return times, label

    def _ask_about_sign(self, found: re.Match[str]) -> None:
        """Dice Maiden's `+d20` is advantage, and its `+d%` takes the better tens die."""
        sign, sides = found.groups()
        meaning = "advantage" if sign == "+" else "disadvantage"
        edged = f"2d{sides}k{'h' if sign == '+' else 'l'}1"
        if sides == "%":
            edged = f"(2d10k{'l' if sign == '+' else 'h'}1*10+1d10-10)"
        self.scan.ask(found.start(), (f"{sign.strip('+')}1d{sides}", "one die"), (edged, meaning))

    def _label(self, may_have_edge: bool) -> str:
        start = self.scan.at
        self.scan.skip_space()
        self._refuse_private()
        self.scan.at = start
        return read_label(self.scan, may_have_edge)

    def _refuse_private(self) -> None:
        # No spelling is offered: one tap on it would roll in the open.
        if found := self.scan.peek(_PRIVATE):
            why = f"“{found[0]}” asks other bots for a private roll, so nothing was rolled."
            self.scan.refuse(f"{why} Leave it out, and set show to me.", found.start())

    def _with_edge(self, node: Node, edge: re.Match[str]) -> Node:
        if not (die := _edge_die(node)):
            self.scan.refuse(
                f"{edge['edge']} needs a single die to roll twice, as in d20.", edge.start("edge")
            )
        keep = ByRank(keep=True, end="h" if edge["edge"] == "adv" else "l", count=1)
        return _swapped(node, die, replace(die, count=2, mods=replace(die.mods, select=(keep,))))

    def _stands_alone(self, word: re.Match[str]) -> bool:
        if self.expression.edge or not is_macro_name(word[0]):
            return False
        return bool(_ALONE.match(self.scan.folded, word.end()))

    def _whole_macro(self, word: re.Match[str], times: int, label: str) -> list[Job]:
        jobs = [
            replace(job, times=job.times * times) for job in _macro(self.scan, self.names, word, 0)
        ]
        self.scan.at = word.end()
        if label := tidy(f"{label} {self._label(bool(_edge_die(jobs[-1].node)))}"):
            jobs[-1] = replace(jobs[-1], label=label)
        return jobs


def _operand_macro(scan: Scanner, names: Names | None, word: re.Match[str], depth: int) -> Node:
    job, *others = _macro(scan, names, word, depth + 1)
    if others or job.times > 1 or depth >= MAX_DEPTH:
        scan.refuse(f"“{word[0]}” holds too much to be part of a sum.", word.start())
    if isinstance(job.node, Check):
        scan.refuse(f"“{word[0]}” ends in a test, so roll it by it", word.start())
    return job.node if isinstance(job.node, Number | Pool) else Call("", (job.node,))


def _macro(scan: Scanner, names: Names | None, word: re.Match[str], depth: int) -> list[Job]:
    typed = scan.typed(word)
    saved = names(word[0].casefold()) if names and is_macro_name(word[0]) else None
    if saved is None:
        message = f"“{typed}” is not dice, a number or one of your macros. Try dice such as 2d6+3."
        raise UnknownNameError(message, scan.text, word.start())
    try:
        inner = names and numbers_only(names)
        return _JobReader(Scanner(saved, "standard"), inner, depth).jobs()
    except NotationError as error:
        scan.refuse(f"“{typed}” cannot be used here. {error}", word.start())


def _edge_die(node: Node) -> Pool | None:
    """The die that advantage doubles: the first lone d20, or else the first lone die."""
    dice = _own_pools(node)
    dice = [pool for pool in dice if pool.sides == 20] or dice
    return next((p for p in dice if p.count == 1 and not (p.mods.select or p.mods.unique)), None)


def _own_pools(node: Node) -> list[Pool]:
    """The dice of the roll itself: not those of a test's target, a group or a rolled count."""
    match node:
        case Pool():
            return [node]
        case Check():
            return _own_pools(node.item)
        case Group():
            return []
    return [pool for child in children(node) for pool in _own_pools(child)]


def _swapped(node: Node, old: Node, new: Node) -> Node:
    if node is old:
        return new
    match node:
        case Chain():
            rest = tuple((op, _swapped(item, old, new)) for op, item in node.rest)
            return Chain(_swapped(node.first, old, new), rest)
        case Call():
            return Call(node.name, tuple(_swapped(item, old, new) for item in node.items))
        case Tagged() | Check():
            return replace(node, item=_swapped(node.item, old, new))
    return node
