"""What other bots put around a roll: a command, RPG Sage's square brackets, a label in front."""

import re
from typing import NamedTuple

from rules.dice.errors import NotationError
from rules.dice.scanner import Scanner
from rules.dice.words import DIE
from rules.message import _

COMMAND = r"[/!](?:r|rr|roll)\s+"

_BRACKETS = re.compile(
    rf"(?:^(?:{COMMAND}|[/!]rr\s+[0-9]+\s)?|;)\s*((?:\[(?=[^][]*{DIE})[^][]*\]\s*)+)(?=;|\Z)"
)
_IN_BRACKETS = re.compile(r"\[([^][]*)\]")
_FORTUNE = re.compile(r"\[\s*(([-+])\s*2d20)(?![a-z0-9]| ?k[hl0-9])")
SECRET = re.compile(r"\[[^]#]*?\b(secret)\b", re.I)
_LAST_P = re.compile(r"^[^#]*\s(p)\Z", re.I)
_WRAPPED = re.compile(
    rf"(?:{COMMAND})?(?P<bracket>\[)?(?:\((?P<label>[^()0-9]+)\) )?"
    r"(?P<roll>(?(bracket)[^][]+|.+))(?(bracket)\])",
    re.I,
)


class Wrapped(NamedTuple):
    """A roll by name, such as a game's or a sheet's, which the parser of dice does not read."""

    text: str
    roll: str
    label: str = ""
    bracketed: bool = False

    @classmethod
    def of(cls, text: str) -> "Wrapped":
        if not (text.startswith(("/", "!", "[", "(")) and (found := _WRAPPED.fullmatch(text))):
            return cls(text, text)
        return cls(text, found["roll"].strip(), found["label"] or "", bool(found["bracket"]))

    def refuse_private(self) -> None:
        if found := (SECRET if self.bracketed else _LAST_P).search(self.text):
            raise private_elsewhere(found[1], self.text, found.start(1))


def unbracket(scan: Scanner) -> None:
    """Have the text read again without the brackets around whole rolls, if it has any."""
    if not (scan.is_typed and (found := _BRACKETS.search(scan.folded))):
        return
    if secret := SECRET.search(scan.folded, *found.span(1)):
        raise private_elsewhere(secret[1], scan.text, secret.start(1))
    if fortune := _FORTUNE.search(scan.folded, *found.span(1)):
        end, edge = ("h", _("advantage")) if fortune[2] == "+" else ("l", _("disadvantage"))
        scan.tell(_("In square brackets, {typed} is {edge}.", typed=fortune[1], edge=edge))
        scan.at = fortune.end()
        scan.reword(fortune.start(1), f"2d20k{end}1")
    scan.at = found.end()
    scan.reword(found.start(1), "; ".join(_IN_BRACKETS.findall(scan.typed(found, 1))))


def private_elsewhere(word: str, text: str, at: int) -> NotationError:
    """No spelling is offered: one tap on it would roll in the open."""
    why = _(
        "“{word}” asks other bots for a private roll, so nothing was rolled. "
        "Leave it out, and set show to me.",
        word=word,
    )
    return NotationError(why, text, at)
