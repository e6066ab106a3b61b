"""Reading what people type: names, narration, lists and numbers."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, TypeVar

from pydantic import StringConstraints

from rules.errors import RuleError

NAME_LIMIT = 80
STORY_LIMIT = 1000

Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LIMIT)]
Story = Annotated[str, StringConstraints(max_length=STORY_LIMIT)]

T = TypeVar("T")

# Control codes, direction overrides, zero-width spaces and lone surrogates. Joiners stay: emoji
# and several scripts need them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ufeff\ud800-\udfff]"
)
_LOOKALIKES = str.maketrans("‐‑‒–—―−‘’“”", "-------''\"\"")


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", one_line(text))
    if not name:
        raise RuleError("That name is blank. Type at least one character.")
    if len(name) > NAME_LIMIT:
        raise RuleError(f"That name has {len(name)} characters. The most is {NAME_LIMIT}.")
    return name


def clean_story(text: str) -> str:
    """Narration: line breaks stay, blank lines go."""
    story = "\n".join(filter(None, map(one_line, text.splitlines())))
    if len(story) > STORY_LIMIT:
        raise RuleError(f"That text has {len(story)} characters. The most is {STORY_LIMIT}.")
    return story


def plain(text: str) -> str:
    """One line, with a phone's dashes, quotes and wide digits made ordinary."""
    return one_line(unicodedata.normalize("NFKC", text)).translate(_LOOKALIKES)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two names are compared."""
    return plain(text).casefold()


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(typed: str) -> str:
    """What someone typed, for a refusal to point at."""
    return f"“{shorten(one_line(typed), 40)}”"


def overridden(typed: object, on_sheet: object, what: str = "") -> str:
    """How a card flags a value that was typed in place of the sheet's."""
    return f"typed {what} {typed}, sheet {on_sheet}" if what else f"typed {typed}, sheet {on_sheet}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def entries(text: str) -> list[str]:
    """The parts of a pasted list, split at commas, semicolons and line ends."""
    lines = map(plain, text.splitlines())
    return [part.strip() for line in lines for part in re.split("[,;]", line) if part.strip()]


def pick(typed: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """The one thing that `typed` names: in full, or by the start of the name or of a word in it."""
    wanted = fold(typed)
    options = list(named)
    for name, thing in options:
        if fold(name) == wanted:
            return thing
    near = [(name, thing) for name, thing in options if f" {wanted}" in f" {fold(name)}"]
    if wanted and len(near) == 1:
        return near[0][1]
    shown = shorten(one_line(typed), NAME_LIMIT)
    if wanted and near:
        raise RuleError(f"“{shown}” could be {listed((n for n, _ in near[:6]), 'or')}. Say which.")
    names = {fold(name): name for name, _ in options}
    if close := get_close_matches(wanted[: 2 * NAME_LIMIT], names, n=1):
        hint = f"Did you mean {names[close[0]]}?"
    elif len(names) > 8:
        hint = "Pick one from the list as you type."
    else:
        hint = f"Choose {listed(names.values(), 'or')}." if names else "There are none yet."
    raise RuleError(f"There is no {what} called “{shown}”. {hint}")


def pick_word(typed: str, words: Iterable[str], what: str) -> str:
    return pick(typed, ((word, word) for word in words), what)


def whole_number(typed: str) -> int:
    digits = re.fullmatch(r"([+-]?) ?([0-9]{1,9})", plain(typed))
    if digits is None:
        shown = shorten(one_line(typed), 20)
        raise RuleError(f"“{shown}” is not a whole number of up to 9 digits, such as 7, +2 or -3.")
    return int(digits[1] + digits[2])


def adjusted(current: int, typed: str) -> int:
    """`7` replaces a number, `+2` and `-3` move it, and `=-3` makes it negative."""
    text = plain(typed)
    if text.startswith(("+", "-")):
        return current + whole_number(text)
    return whole_number(text.removeprefix("="))
