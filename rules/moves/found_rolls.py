"""`Roll this`: the dice that someone's message holds."""

from collections.abc import Sequence

from rules.dice import NotationError, finding
from rules.dice.limits import MAX_LENGTH
from rules.dice.wrapping import SECRET
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _, abridged, code
from rules.moves import rolls
from rules.moves.notation import Reader
from rules.sheets.d20.words import DAMAGE_TYPES
from rules.sheets.local_names import EVERYDAY
from rules.state.secrets import Show
from rules.text import shorten

AT_ONCE = 6
"""A message with more rolls than this is a list to choose from."""
MOST_FOUND = 50


class TooManyRolls(RuleError):  # noqa: N818
    def __init__(self, notations: Sequence[str], show: Show) -> None:
        super().__init__(_("That message has many rolls. Which one?"))
        self.notations = notations
        self.show = show


def roll_found(play: Play, text: str, show: Show) -> None:
    if typed := finding.commanded(text) or _whole(play, text):
        rolls.roll(play, typed, show)
        return
    names = Reader(play, openly=show is Show.EVERYONE)

    def is_name(word: str) -> bool:
        is_prose = word.casefold() in EVERYDAY and not names.has_name(word)
        return not is_prose and names.meaning(word) is not None

    found: list[finding.Found] = []
    for one in finding.find(text, is_name):
        is_prose = _is_prose_in_brackets(play, one.notation)
        found += finding.find(one.notation[1:-1], is_name) if is_prose else [one]
    if not found:
        raise RuleError(_("That message has no dice in it, such as 2d6+3. /roll takes any."))
    if len(found) > MOST_FOUND:
        raise RuleError(
            _("That message has over {most} rolls. Type yours in /roll.", most=MOST_FOUND)
        )
    readable = [one for one in found if _is_roll(play, one.notation)]
    notations = [_labelled(one) for one in readable]
    if len(notations) > AT_ONCE or len("; ".join(notations)) > MAX_LENGTH:
        raise TooManyRolls(list(dict.fromkeys(notations)), show)
    # With nothing to roll, the first is refused as if it had been typed.
    rolls.roll(play, "; ".join(notations) or found[0].notation, show)
    left_out = [one.unread if one in readable else one.notation for one in found]
    if parts := [code(shorten(words, 60)) for words in left_out if words]:
        tell = play.note if show is Show.EVERYONE else play.whisper
        tell(_("Left out, as it could not be read: {words}.", words=abridged(parts, AT_ONCE)))


def _whole(play: Play, text: str) -> str:
    """The message itself, if it is one line that /roll would take."""
    text = text.strip()
    one_roll = "\n" not in text and finding.starts_with_dice(text)
    return text if one_roll and _is_roll(play, text) else ""


def _is_prose_in_brackets(play: Play, text: str) -> bool:
    return text.startswith("[") and not (SECRET.match(text) or _is_roll(play, text))


def _is_roll(play: Play, notation: str) -> bool:
    try:
        Reader(play, openly=False).read(notation)
    except NotationError:
        return False
    return True


def _labelled(found: finding.Found) -> str:
    """With a tag, as a label after the last of several rolls would be taken for them all."""
    word = found.word.casefold()
    return f"{found.notation} [{word}]" if word in DAMAGE_TYPES else found.notation
