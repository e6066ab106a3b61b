"""How a request is kept: as a macro, in a hidden roll, or behind `Again`.

The first line is the roll. A second holds a table's own outcomes, or says that the roll is a
system's, since plain notation can start with a name such as `fate` too.
"""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from rules import dice
from rules.dice.bands import parse_bands
from rules.dice.tree import Check
from rules.errors import RuleError
from rules.message import Text, _, dotted
from rules.systems.entry import known
from rules.systems.system import Request

AnyRequest: TypeAlias = dice.Request | Request

_SYSTEM = "system"


class Stored(NamedTuple):
    roll: str
    outcomes: str = ""
    is_system: bool = False

    @classmethod
    def read(cls, text: str) -> "Stored":
        roll, _break, rest = text.partition("\n")
        return cls(roll, is_system=True) if rest == _SYSTEM else cls(roll, rest)

    @classmethod
    def of(cls, request: AnyRequest) -> "Stored":
        if isinstance(request, Request):
            return cls(request.whole, is_system=True)
        outcomes = request.jobs[0].outcomes
        return cls(request.spelling, outcomes.spelling if outcomes else "")

    @property
    def text(self) -> str:
        rest = _SYSTEM if self.is_system else self.outcomes
        return f"{self.roll}\n{rest}" if rest else self.roll

    @property
    def label(self) -> Text:
        return dotted(self.roll, self.outcomes)

    def plain(self) -> dice.Request:
        return with_outcomes(dice.reread(self.roll), self.outcomes)

    def request(self) -> AnyRequest:
        """The request that `of` was given. It means what it did then."""
        if not self.is_system:
            return self.plain()
        spelling, _mark, label = self.roll.partition(" # ")
        return known(spelling, label)


def with_outcomes(request: dice.Request, outcomes: str) -> dice.Request:
    if not outcomes:
        return request
    job, *others = request.jobs
    if others or isinstance(job.node, Check):
        raise RuleError(_("Outcomes are for one roll with no test of its own, such as 2d6+1."))
    return replace(request, jobs=(replace(job, outcomes=parse_bands(outcomes)),))
