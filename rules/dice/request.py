"""Everything that was typed, understood."""

import re

from rules.dice.limits import MAX_LENGTH
from rules.dice.spelling import Speller
from rules.dice.tree import Job
from rules.frozen import frozen
from rules.message import Text

_CANONICAL = Speller()
_IMPLIED_ONE = re.compile(r"(?<=[0-9)][-+*/])1d")


@frozen
class Request:
    jobs: tuple[Job, ...]
    spelling: str
    """The canonical form, spaced for people, and with its tags and labels."""
    label: str = ""
    notes: tuple[Text, ...] = ()
    """How spellings that other bots read differently were read."""

    @property
    def canonical(self) -> str:
        """ASCII with no spaces, tags, labels or macros: the same roll in the standard dialect."""
        return squeezed(";".join(map(_CANONICAL.job, self.jobs)))


def squeezed(spelling: str) -> str:
    """Notation that is too long to be read again loses the 1 of `+1d6`."""
    return _IMPLIED_ONE.sub("d", spelling) if len(spelling) > MAX_LENGTH else spelling
