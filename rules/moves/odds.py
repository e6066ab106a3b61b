"""`/odds`: reading the question. The answer is slow, so no move works it out."""

from dataclasses import dataclass

from rules.dice import NotationError, Request
from rules.engine.play import Play
from rules.message import Text
from rules.moves.notation import Misread, Reader


@dataclass(frozen=True, slots=True)
class Question:
    request: Request
    versus: Request | None
    notes: tuple[Text, ...]
    share: bool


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
    reader, requests = Reader(play, openly=share), []
    for at, text in enumerate(typed):
        try:
            requests.append(reader.read(text))
        except NotationError as error:
            raise MisreadOdds(error, typed[:at], typed[at + 1 :], share) from None
    request, *versus = requests
    return Question(request, versus[0] if versus else None, tuple(reader.notes), share)
