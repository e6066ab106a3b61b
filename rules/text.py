"""Reading what people type: names, narration, lists and numbers."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, TypeVar

from pydantic import StringConstraints

from rules import message
from rules.errors import RuleError
from rules.keyboard import Words, run_together, spellings, words
from rules.message import Text, _, ngettext

NAME_LIMIT = 80
STORY_LIMIT = 1000
SECRET_MARK, OPEN_MARK = "🔒", "📢"
PAGE_TEXT = 3000
"""Of people's own words on one page of a list, which leaves a message room for ours."""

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
_ROMAN = re.compile("[ivx]+")


class TypedName(str):
    """An option as a person typed it. Only a button may say an id, so this is never read as one."""

    __slots__ = ()


def visible(text: str) -> str:
    return text if text.isprintable() else _UNSEEN.sub("", text)


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", one_line(text))
    if not name:
        raise RuleError(_("That name is blank. Type at least one character."))
    if len(name) > NAME_LIMIT:
        raise RuleError(
            ngettext(
                "That name has {count} character. The most is {most}.",
                "That name has {count} characters. The most is {most}.",
                len(name),
                most=NAME_LIMIT,
            )
        )
    return name


def clean_story(text: str) -> str:
    """Narration: line breaks stay, blank lines go."""
    story = "\n".join(filter(None, map(one_line, text.splitlines())))
    if len(story) > STORY_LIMIT:
        raise RuleError(
            ngettext(
                "That text has {count} character. The most is {most}.",
                "That text has {count} characters. The most is {most}.",
                len(story),
                most=STORY_LIMIT,
            )
        )
    return story


def plain(text: str) -> str:
    """One line, with a phone's dashes, quotes and wide digits made ordinary."""
    return one_line(unicodedata.normalize("NFKC", text)).translate(_LOOKALIKES)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Two names with the same fold are one name. To find what someone means, use `pick`."""
    return plain(text).casefold()


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def in_pages(things: Iterable[T], size: Callable[[T], int], most: int) -> list[list[T]]:
    """At most `most` to a page, and fewer if they are long. There is always a first page."""
    pages: list[list[T]] = [[]]
    used = 0
    for thing in things:
        if len(pages[-1]) == most or (pages[-1] and used + size(thing) > PAGE_TEXT):
            pages.append([])
            used = 0
        pages[-1].append(thing)
        used += size(thing)
    return pages


def quoted(typed: str, limit: int = 40) -> Text:
    """What someone typed, for a refusal to point at."""
    return _("“{words}”", words=shorten(one_line(typed), limit))


def overridden(typed: Text, on_sheet: Text, what: Text = "") -> Text:
    """How a card flags a value that was typed in place of the sheet's."""
    return _(
        "typed {typed}, sheet {on_sheet}", typed=message.spaced(what, typed), on_sheet=on_sheet
    )


def entries(text: str) -> list[str]:
    """The parts of a pasted list, split at commas, semicolons and line ends."""
    lines = map(plain, text.splitlines())
    return [part.strip() for line in lines for part in re.split("[,;、]", line) if part.strip()]


def may_be_id(text: str) -> bool:
    return not isinstance(text, TypedName)


def matches(typed: str, named: Iterable[tuple[str, T]], whole: bool = False) -> list[tuple[str, T]]:
    """What `typed` names best: as spelt, in any case, as a keyboard allows, or else in part.

    A part is the start of the name or of a word in it. Of things with one name, the first is meant.
    """
    spelt = unicodedata.normalize("NFC", one_line(typed))
    options: dict[str, T] = {}
    for name, thing in named:
        if name == spelt:
            return [(name, thing)]
        options.setdefault(name, thing)
    wanted = fold(typed) if options else ""
    tests = (_is, _is_loosely) if whole else (_is, _is_loosely, _starts_a_word, _starts_unspaced)
    for test in tests if wanted else ():
        if found := [option for option in options.items() if test(wanted, fold(option[0]))]:
            return found
    return []


def lookup(typed: str, named: Iterable[tuple[str, T]], whole: bool = False) -> T | None:
    """As `pick`, where the text may be something other than a name."""
    found = _unambiguous(typed, matches(typed, named, whole))
    return found[0][1] if found else None


def _unambiguous(typed: str, found: list[tuple[str, T]]) -> list[tuple[str, T]]:
    if len(found) > 1:
        names = message.abridged([name for name, _thing in found], 6, "or")
        raise RuleError(
            _("{typed} could be {names}. Say which.", typed=quoted(typed, NAME_LIMIT), names=names)
        )
    return found


def pick(typed: str, named: Iterable[tuple[str, T]], what: Text) -> T:
    """The one thing that `typed` names, or a refusal that helps to name it."""
    options = list(named)
    if found := _unambiguous(typed, matches(typed, options)):
        return found[0][1]
    names = {fold(name): name for name, _thing in options}
    if close := get_close_matches(fold(typed)[: 2 * NAME_LIMIT], names, n=1):
        hint = _("Did you mean {name}?", name=names[close[0]])
    elif names:
        hint = _("Choose {names}.", names=message.abridged(list(names.values()), 8, "or"))
    else:
        hint = _("There are none yet.")
    unknown = _("There is no {what} called {typed}.", what=what, typed=quoted(typed, NAME_LIMIT))
    raise RuleError(message.spaced(unknown, hint))


def pick_word(typed: str, words: Iterable[str], what: Text) -> str:
    return pick(typed, [(word, word) for word in words], what)


def told_apart(name: str, secret: Iterable[str]) -> str:
    """For a GM, an open thing is marked if a secret one has its name, which then fits both."""
    return f"{OPEN_MARK} {name}" if fold(name) in map(fold, secret) else name


def names_any(typed: str, names: Iterable[str], whole: bool = False) -> bool:
    return bool(matches(typed, [(name, name) for name in names], whole))


def suggestions(typed: str, names: Iterable[str]) -> list[str]:
    """What `typed` means as it stands, then whatever else holds it."""
    names, wanted = list(names), fold(typed)
    if not wanted:
        return names
    part = "".join(words(wanted))
    meant = [name for name, _thing in matches(typed, ((name, name) for name in names))]
    rest = [
        name
        for name in names
        if wanted in fold(name) or any(part in "".join(way) for way in spellings(fold(name)))
    ]

    def begins_later(name: str) -> bool:
        return not "".join(words(fold(name))).startswith(part)

    return list(dict.fromkeys(sorted(meant, key=begins_later) + sorted(rest, key=begins_later)))


def _is(wanted: str, name: str) -> bool:
    return wanted == name


def _is_loosely(wanted: str, name: str) -> bool:
    typed = run_together(words(wanted))
    return bool(typed) and typed in map(run_together, spellings(name))


def _starts_a_word(wanted: str, name: str) -> bool:
    typed = words(wanted)
    if wanted in name.split():
        return True  # An emoji is no word, but may be all that was typed.
    return any(
        tail[: len(typed) - 1] == typed[:-1] and _begins(typed, tail[: len(typed)])
        for tail in _tails(name)
    )


def _starts_unspaced(wanted: str, name: str) -> bool:
    return any(_begins(words(wanted), tail) for tail in _tails(name))


def _tails(name: str) -> list[Words]:
    return [way[start:] for way in spellings(name) for start in range(len(way))]


def _begins(typed: Words, name: Words) -> bool:
    if not typed or not run_together(name).startswith(run_together(typed)):
        return False
    last = name[len(typed) - 1] if 1 < len(typed) <= len(name) else ""
    return last == typed[-1] or not _ROMAN.fullmatch(last)


def whole_number(typed: str) -> int:
    digits = re.fullmatch(r"([+-]?) ?([0-9]{1,9})", plain(typed))
    if digits is None:
        raise RuleError(
            _(
                "{typed} is not a whole number of up to 9 digits, such as 7, +2 or -3.",
                typed=quoted(typed, 20),
            )
        )
    return int(digits[1] + digits[2])


def adjusted(current: int, typed: str) -> int:
    """`7` replaces a number, `+2` and `-3` move it, and `=-3` makes it negative."""
    text = plain(typed)
    if text.startswith(("+", "-")):
        return current + whole_number(text)
    return whole_number(text.removeprefix("="))
