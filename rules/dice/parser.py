"""Reading a whole request: repeats, several rolls, macros, advantage and labels."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NoReturn, TypeAlias

from rules.dice.advantage import with_edge
from rules.dice.errors import Ambiguous, Doubt, NotationError, Reworded, UnknownNameError
from rules.dice.expression import ExpressionReader
from rules.dice.labels import read_label
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_RESULTS, MAX_THROWS
from rules.dice.request import Request, squeezed
from rules.dice.roller import TOO_MANY_DICE, TOO_MANY_THROWS
from rules.dice.scanner import Dialect, Scanner
from rules.dice.spelling import TagSpeller
from rules.dice.tree import (
    Check,
    Function,
    Job,
    Node,
    Number,
    Pool,
    pools,
)
from rules.dice.words import DIE, EDGE, FOREIGN_DIE, FUNCTION, NAME, TARGET, is_macro_name, tidy
from rules.dice.wrapping import COMMAND, private_elsewhere, unbracket
from rules.message import Text, _, decimal, ngettext, spaced

Names: TypeAlias = Callable[[str], str | None]

_PLAIN_START = re.compile(r"[({]*[0-9]*d[0-9]|[0-9]+[-+*/]")
_COMMAND = re.compile(COMMAND)
_PRIVATE = re.compile(r"\s*(?:^|(?<=[\s;]))(p(?=\s|;|\Z)|s#)")
_FLAG = re.compile(r"(?:s|ul|nr)\s+")
_FIRST_LABEL = re.compile(rf"\(([^()]*[^\W\d][^()]*)\)\s+(?=[0-9]|{DIE}|[-+]d[0-9%])")
_NO_LABEL = re.compile(rf"\b[0-9]*{DIE}|;|[0-9]{FOREIGN_DIE}")
_LABEL_OR_NAME = re.compile(r"\)\s+\S[dD]")
_FOREIGN_DIE = re.compile(rf"{FOREIGN_DIE}+")
_LATE_EDGE = re.compile(rf"\s+{EDGE}")
_REPEATED_SIGN = re.compile(r"([2-9]|1[0-9]|20)\s+([-+])d([2-9]|[1-9][0-9]+|%)(?![0-9a-z!])")
_EDGE = re.compile(rf"{EDGE}\s+")
_SPLIT_DICE = re.compile(rf"([0-9]+)\s+(?={DIE})")
_SPACED_TIMES = re.compile(rf"([0-9]+)\s+x\s*(?=[0-9]*{DIE})")
_REPEAT = re.compile(
    rf"([0-9]+)(?:\s*#\s*|x\s*(?=[0-9]*{DIE}|[^\W\d])"
    rf"|\s+(?!0[0-9])(?=[0-9]*(?:{DIE}|{FOREIGN_DIE})|[({{]|{FUNCTION}"
    r"|(?!(?:vs|dc|x)(?![a-z]))[^\W\d]))"
)
_SIGNED_DIE = re.compile(r"([-+])d([2-9]|[1-9][0-9]+|%)(?![0-9a-z!])")
_ALONE = re.compile(
    rf"(?:\s+{EDGE})?+"
    rf"(?:\s*(?:;|#|\Z)|\s+(?!vs|dc|x\b|(?:tl?|x|(?:{TARGET}|under)[\s:=]*)[0-9])[^\W\d])"
)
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
            _(
                "A request can be {most} characters long; that is {length}.",
                most=MAX_LENGTH,
                length=decimal(len(text)),
            )
        )
    if not (names and ")" in text and _LABEL_OR_NAME.search(text)):
        try:
            return _parse_plain(text, dialect)
        except UnknownNameError:
            pass
    return _parse(text, dialect, cache(names) if names else _no_names)


def reread(spelling: str) -> Request:
    """A request from its stored `spelling`, which means what it did when it was written."""
    return parse(spelling, dialect="stored")


def _no_names(_word: str) -> None:
    """Unlike no function at all, this makes an unknown word final."""


def numbers_only(names: Names) -> Names:
    """The names that a macro may hold. With no dice among them, macros cannot loop or swell."""
    return lambda word: text if (text := names(word)) and _NUMBER.fullmatch(text) else None


def _parse(text: str, dialect: Dialect, names: Names | None = None) -> Request:
    outcome = _attempt(text, dialect, names)
    while not isinstance(outcome, Request):
        if not isinstance(outcome, Ambiguous):
            _refuse(outcome, dialect, names)
        outcome = _settle(outcome, dialect, names)
    return outcome


_parse_plain = lru_cache(maxsize=256)(_parse)


def _refuse(outcome: NotationError, dialect: Dialect, names: Names | None) -> NoReturn:
    """A spelling is offered only if it can be read."""
    if not outcome.spelling:
        raise outcome
    if _is_refusal(_attempt(outcome.spelling, dialect, names)):
        raise NotationError(outcome.reason, outcome.text, outcome.position)
    raise outcome


def _attempt(text: str, dialect: Dialect, names: Names | None) -> Request | NotationError:
    try:
        jobs, scan = _read(text, dialect, names)
        return _request(jobs, scan)
    except UnknownNameError as error:
        if names is None:
            raise  # so that `parse` tries again with them
        return error
    except NotationError as error:
        return error


def _read(
    text: str, dialect: Dialect, names: Names | None, depth: int = 0
) -> tuple[list[Job], Scanner]:
    scan = Scanner(text, dialect)
    while True:
        try:
            return _JobReader(scan, names, depth).jobs(), scan
        except Reworded as plainer:
            notes, scan = scan.notes, Scanner(plainer.text, dialect)
            scan.notes = notes


def _is_refusal(outcome: Request | NotationError) -> bool:
    """Another question is no refusal: a text with two doubts has them settled one at a time."""
    return not isinstance(outcome, Request | Ambiguous)


def _settle(question: Ambiguous, dialect: Dialect, names: Names | None) -> Request | NotationError:
    """Ask only if it is a true toss-up: the dialect has no say, and two readings can be rolled."""
    sound, refusals = {}, []
    for reading in question.readings:
        outcome = _attempt(reading.spelling, dialect, names)
        if isinstance(outcome, NotationError) and _is_refusal(outcome):
            refusals.append(outcome)
        elif dialect == "roll20" and not isinstance(question, Doubt):
            return outcome
        else:
            sound[reading] = outcome
    if len(sound) > 1:
        raise Ambiguous(question.reason, question.text, question.position, tuple(sound))
    if sound and isinstance(question, Doubt):
        ((spelling, meaning),) = sound
        why = _(
            "One cannot be rolled: {why} The other is {meaning}.",
            why=refusals[0].reason,
            meaning=meaning,
        )
        return NotationError(
            spaced(question.reason, why), question.text, question.position, spelling
        )
    return next(iter(sound.values())) if sound else refusals[0]


def _request(jobs: list[Job], scan: Scanner) -> Request:
    _check_limits(jobs, scan)
    spelling = "; ".join(map(_SPACED.job, jobs)) if len(jobs) > 1 else _SPACED.job(jobs[0])
    if len(spelling) > MAX_LENGTH:
        # Only the end of the last label may be lost, to keep it short enough to read again.
        roll = ";".join(map(_TIGHT.job, [*jobs[:-1], replace(jobs[-1], label="")]))
        label = ";".join(map(_TIGHT.job, jobs)).removeprefix(roll)
        spelling = (_fitted(roll, scan) + label)[:MAX_LENGTH].removesuffix(" !")
    label = ""
    if jobs[-1].label and not any(job.label for job in jobs[:-1]):
        label, jobs[-1] = jobs[-1].label, Job(jobs[-1].node, jobs[-1].times)
    return Request(tuple(jobs), spelling, label, tuple(scan.notes))


def _check_limits(jobs: list[Job], scan: Scanner) -> None:
    results = dice = 0
    throws: float = 0
    for job in jobs:
        results += job.times
        for pool in pools(job.node):
            if isinstance(pool.count, int) and (count := job.times * pool.count):
                dice += count
                throws += count * pool.throws_per_die if pool.mods.changes_faces else count
    if results > MAX_RESULTS:
        raise NotationError(
            _("A request can make {most} rolls at most.", most=MAX_RESULTS), scan.text
        )
    if dice > MAX_DICE:
        raise NotationError(TOO_MANY_DICE, scan.text)
    if throws > MAX_THROWS:
        raise NotationError(TOO_MANY_THROWS, scan.text)


def _fitted(spelling: str, scan: Scanner) -> str:
    if len(spelling := squeezed(spelling)) > MAX_LENGTH:
        raise NotationError(
            _("Written out in full, that is over {most} characters.", most=MAX_LENGTH), scan.text
        )
    return spelling


class _JobReader(ExpressionReader):
    def __init__(self, scan: Scanner, names: Names | None, depth: int) -> None:
        ExpressionReader.__init__(self, scan, depth)
        self.names = names
        self.macro_labels: dict[int, str] = {}  # by where the macro's name starts

    def jobs(self) -> list[Job]:
        scan = self.scan
        if "[" in scan.text:
            unbracket(scan)
        jobs = self._job()
        while not scan.done():
            if not scan.take(_NEXT_JOB):
                scan.skip_space()
                word = scan.text[scan.at :].split()[0]
                scan.refuse(_("“{word}” does not fit here.", word=word), scan.at)
            if not scan.done():
                jobs += self._job()
        return jobs

    def _job(self) -> list[Job]:
        scan, times, label, word = self.scan, 1, "", None
        self.edge = None
        if not scan.peek(_PLAIN_START):
            times, label = self._opening()
            if (word := scan.peek(NAME)) and self._stands_alone(word):
                return self._whole_macro(word, times, label)
        node = self.comparison()
        if edge := self.edge:
            node = with_edge(scan, node, edge)
        if isinstance(node, Number) and node.value.denominator != 1 and scan.is_typed:
            why = _("{number} would be rounded down. Give a whole number.", number=node.digits)
            scan.refuse(why, 0)
        if not scan.done():
            label = tidy(f"{label} {self._label(node)}")
        if word and not label:
            label = self.macro_labels.get(word.start(), "")
        return [Job(node, times, label)]

    def _opening(self) -> tuple[int, str]:
        """The repeat count and the label that may come before a roll."""
        scan, times = self.scan, 1
        if scan.at == 0:
            scan.take(_COMMAND)
        scan.take(_FLAG)
        self._refuse_private()
        label = self._first_label()
        self.edge = self._first_edge()
        if found := scan.take(_SPLIT_DICE):
            scan.ask(found.start(), (found[1], _("one total")), _repeats(found[1]))
        if found := scan.take(_SPACED_TIMES):
            scan.ask(found.start(), (f"{found[1]}*", _("multiply")), _repeats(found[1]))
        if found := scan.take(_REPEATED_SIGN):
            count, sign, sides = found.groups()
            edged, meaning = _signed_die(sign, sides)
            one_sum = f"{count} {sign} d{sides}", _("one total")
            rolls = ngettext(
                "{count} roll with {edge}", "{count} rolls with {edge}", int(count), edge=meaning
            )
            scan.ask(found.start(), one_sum, (f"{count}#{edged}", rolls))
        if found := scan.take(_REPEAT):
            times = int(found[1])
            if not 1 <= times <= MAX_RESULTS:
                why = _("A roll can be repeated from 1 to {most} times.", most=MAX_RESULTS)
                scan.refuse(why, found.start())
            label = label or self._first_label()
        if found := scan.take(_SIGNED_DIE):
            sign, sides = found.groups()
            edged, meaning = _signed_die(sign, sides)
            if label:  # only Dice Maiden puts one first
                scan.tell(_("{typed} after a label is {edge}.", typed=found[0], edge=meaning))
                scan.reword(found.start(), edged)
            scan.ask(found.start(), (f"{sign.strip('+')}1d{sides}", _("one die")), (edged, meaning))
        return times, label

    def _first_edge(self) -> re.Match[str] | None:
        scan = self.scan
        if (found := scan.peek(_EDGE)) and is_macro_name(word := found["edge"]):
            if self.names is None:
                raise UnknownNameError(word, scan.text, scan.at)  # `parse` comes back with them.
            if self.names(word):
                return None
        return found and scan.take(_EDGE)

    def _first_label(self) -> str:
        scan = self.scan
        if not (found := scan.peek(_FIRST_LABEL)) or _NO_LABEL.search(found[1]):
            return ""
        if scan.folded[found.end()] in "+-":  # `(str) +d20` is a sum
            words = NAME.findall(found[1])
            if self.names and any(self.names(word.casefold()) for word in words):
                return ""
        scan.at = found.end()
        return tidy(scan.typed(found, 1))

    def _label(self, roll: Node) -> str:
        self._refuse_private()
        return read_label(self.scan, roll)

    def _refuse_private(self) -> None:
        if found := self.scan.peek(_PRIVATE):
            raise private_elsewhere(found[1], self.scan.text, found.start(1))

    def expand(self, word: re.Match[str]) -> Node:
        scan, start = self.scan, word.start()
        job, *others = _macro(scan, self.names, word, self.depth + 1)
        if others or job.times > 1 or self.depth >= MAX_DEPTH:
            scan.refuse(_("“{macro}” holds too much to be part of a sum.", macro=word[0]), start)
        if isinstance(job.node, Check):
            scan.refuse(_("“{macro}” ends in a test, so roll it by itself.", macro=word[0]), start)
        self.macro_labels[start] = job.label
        return job.node if isinstance(job.node, Number | Pool) else Function("", (job.node,))

    def _stands_alone(self, word: re.Match[str]) -> bool:
        return is_macro_name(word[0]) and bool(_ALONE.match(self.scan.folded, word.end()))

    def _whole_macro(self, word: re.Match[str], times: int, label: str) -> list[Job]:
        scan = self.scan
        jobs = [replace(job, times=job.times * times) for job in _macro(scan, self.names, word, 0)]
        scan.at = word.end()
        if edge := self.edge or scan.take(_LATE_EDGE):
            if len(jobs) > 1:
                why = _(
                    "“{macro}” is several rolls, and {word} is for one.",
                    macro=word[0],
                    word=edge["edge"],
                )
                scan.refuse(why, word.start())
            jobs[0] = replace(jobs[0], node=with_edge(scan, jobs[0].node, edge))
        if label := tidy(f"{label} {self._label(jobs[-1].node)}"):
            jobs[-1] = replace(jobs[-1], label=label)
        return jobs


def _repeats(count: str) -> tuple[str, Text]:
    return f"{count}#", ngettext("{count} roll", "{count} rolls", int(count))


def _signed_die(sign: str, sides: str) -> tuple[str, Text]:
    """Dice Maiden's `+d20` is advantage, and its `+d%` takes the better tens die."""
    meaning = _("advantage") if sign == "+" else _("disadvantage")
    if sides == "%":
        return f"(2d10k{'l' if sign == '+' else 'h'}1*10+1d10-10)", meaning
    return f"2d{sides}k{'h' if sign == '+' else 'l'}1", meaning


def _macro(scan: Scanner, names: Names | None, word: re.Match[str], depth: int) -> list[Job]:
    typed = scan.typed(word)
    saved = names(word[0].casefold()) if names and is_macro_name(word[0]) else None
    if saved is None:
        if names and _FOREIGN_DIE.fullmatch(word[0]):
            scan.at = word.start()
            scan.reword(scan.at, "1")
        why = _(
            "“{word}” is not dice, a number or one of your macros. Try dice such as 2d6+3.",
            word=typed,
        )
        raise UnknownNameError(why, scan.text, word.start())
    try:
        inner = names and numbers_only(names)
        return _read(saved, "standard", inner, depth)[0]
    except NotationError as error:
        why = _("“{macro}” cannot be used here.", macro=typed)
        scan.refuse(spaced(why, error.message), word.start())
