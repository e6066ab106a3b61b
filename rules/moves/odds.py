"""`/odds`: reading the question. The answer is slow, so no move works it out."""

from dataclasses import dataclass

from rules import systems
from rules.dice import NotationError, Request
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text
from rules.moves.notation import Misread
from rules.moves.roll_reader import RollReader
from rules.systems.stored import AnyRequest
from rules.systems.text import NO_CONTEST


@dataclass(frozen=True, slots=True)
class Question:
    request: AnyRequest
    versus: Request | None
    notes: tuple[Text, ...]
    share: bool
    language: str
    """That of whoever will read the answer."""


class MisreadOdds(Misread):
    """Any spelling on offer goes between the rolls `before` and `after` the misread one."""

    def __init__(
        self, error: NotationError, before: list[str], after: list[str], share: bool
    ) -> None:
        super().__init__(error)
        self.before = before
        self.after = after
        self.share = share


def ask(play: Play, typed: list[str], share: bool) -> Question:
    """`typed` is the roll, and then any that it is to beat."""
    reader, requests = RollReader(play, openly=share), []
    for at, text in enumerate(typed):
        try:
            requests.append(reader.read_any(text))
        except NotationError as error:
            raise MisreadOdds(error, typed[:at], typed[at + 1 :], share) from None
    request, *versus = requests
    rival = versus[0] if versus else None
    if isinstance(rival, systems.Request) or (rival and isinstance(request, systems.Request)):
        raise RuleError(NO_CONTEST)
    language = play.table.language if share and play.maybe_table else play.actor.language
    return Question(request, rival, tuple(reader.notes), share, language)
