"""One entry of a sheet: a name, its value, and whatever words remain."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from rules.errors import RuleError
from rules.message import _
from rules.text import quoted

_DIE = r"d(?:[0-9%]|f\b)"
VALUE_START = rf"(?:[-+(\[] ?)*(?:[0-9]|{_DIE})|none$"

_NUMBER = r"(?:[-+] ?)?(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9]|[.,'][0-9])"
_NUMBERS = rf"{_NUMBER}(?:(?: ?/ ?| of ){_NUMBER})*"
# A dash with a space after it parts a name from its value, unless a colon has done so.
_BETWEEN = r"(?: ?[:=][ :=]*| ?- | )"
_NAME = r"[^\W\d_][^0-9:=+]*?"
_NUMBERED_NAME = rf"{_NAME}(?:(?<![ (\[/-])[0-9]\w*)??"
_FORMS = (
    re.compile(rf"({_NUMBERED_NAME}) ?[:=][ :=]*([^ :=].*)"),
    re.compile(rf"({_NUMBERED_NAME})(?: ?- | )(?={VALUE_START})(.+)", re.I),
    re.compile(rf"(?!{_DIE})({_NAME})([-+(\[]?[0-9].*)", re.I),
)
_VALUE = re.compile(
    rf"(?:(?:(?P<bare>{_NUMBERS})(?!{_DIE}|d\b)|[(\[](?P<bracketed>{_NUMBERS})[)\]])"
    r"(?: ?[(\[](?P<aside>[^()\[\]]+)[)\]]| (?P<signed>[-+][0-9]{1,2})(?=$| [^\W\d]))?)?"
    rf"(?: ?(?P<dice>[-+]?[0-9]*{_DIE}\S*(?: [-+] \S+| \[[^\]]*\])*))?(?P<words>.*)",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    """All of it, as typed but for its markup."""
    line: int = 0
    name: str = ""
    value: str = ""
    """All that follows the name. The fields below are its pieces."""
    numbers: tuple[int, ...] = ()
    """One, or several with slashes between them, as in a pool."""
    aside: str = ""
    """What follows a number in brackets: a modifier, the dice behind an average, or a note."""
    dice: str = ""
    words: str = ""
    keyword: str = ""
    """Set by `after`, which leaves all else in `words`."""

    @staticmethod
    def of(text: str, line: int = 0) -> "Entry":
        named = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
        if named is None or (value := _VALUE.fullmatch(named[2])) is None:
            return Entry(text, line, name=text)
        numbers = re.findall(_NUMBER, value["bare"] or value["bracketed"] or "")
        aside = (value["aside"] or value["signed"] or "").strip()
        dice, words = value["dice"] or "", value["words"].strip()
        name = named[1].rstrip(" -")
        return Entry(text, line, name, named[2], tuple(map(_whole, numbers)), aside, dice, words)

    @property
    def modifier(self) -> int | None:
        """Of a score, as in `STR 16 (+3)`."""
        signed = self.aside.startswith(("+", "-")) or self.aside == "0"
        return _whole(self.aside) if signed and re.fullmatch(_NUMBER, self.aside) else None

    @property
    def is_numeric(self) -> bool:
        return bool(self.numbers) and not (self.dice or self.words)

    def whole(self) -> int:
        """Its number, for a name that takes nothing else."""
        if not self.is_numeric or len(self.numbers) > 1:
            raise RuleError(
                _(
                    "{entry} needs a name, then one whole number. Put commas between entries.",
                    entry=quoted(self.text),
                )
            )
        return self.numbers[0]

    def after(self, keywords: Collection[str], marked: bool = False) -> "Entry | None":
        """As one of `keywords` and then free text. `marked` asks for a colon or a dash between."""
        between = r"(?: ?[:=]| - )" if marked else r"(?:[ :=]|$)"
        pattern = rf"({'|'.join(keywords)})(?={between})(?:[ :=]|- )*(.*)"
        found = re.fullmatch(pattern, self.text, re.I | re.A) if keywords else None
        return self.saying(found[1].lower(), found[2]) if found else None

    def saying(self, keyword: str, words: str) -> "Entry":
        return Entry(self.text, self.line, name=keyword, words=words, keyword=keyword)

    def parts(self) -> list["Entry"]:
        """`STR 16 (+3) DEX 14 (+2)` is two entries, though no comma parts them."""
        _require_whole(self.text)
        parts = [self]
        while (last := parts[-1]).numbers and last.words and not last.dice:
            following = Entry.of(last.words, self.line)
            if not following.value or not last.text.endswith(f" {last.words}"):
                break
            cut = -len(last.words) - 1
            parts[-1] = replace(last, text=last.text[:cut], value=last.value[:cut], words="")
            parts.append(following)
        return parts


def name_and_terms(text: str, keys: Collection[str]) -> tuple[str, str]:
    """`Spear att 2 dam 4`, parted before the first of `keys` that has a number."""
    first = re.search(rf"\b(?:{'|'.join(keys)}){_BETWEEN}?[-+]? ?[0-9]", text, re.I | re.A)
    at = first.start() if first else len(text)
    return text[:at].rstrip(" :=-([/,"), text[at:]


def terms(text: str, keys: Mapping[str, str]) -> tuple[dict[str, int], list[str]]:
    """The numbers in `cost 2, +3, strike`, and the words left over.

    `keys` maps each spelling to its key. That of `+` takes a signed number with no word before it.
    """
    _require_whole(text)
    spellings = "|".join(re.escape(key) for key in keys if key != "+")
    term = rf"(?:({spellings}){_BETWEEN}?|(?=[-+]))({_NUMBER})(?!\w)|[^ ,:=/()\[\]]+"
    numbers: dict[str, int] = {}
    words = []
    for found in re.finditer(term, text.casefold()):
        if found[2] and (key := keys.get(found[1] or "+")):
            if key in numbers:
                raise RuleError(
                    _(
                        "{entry} has {key} twice. Put commas between entries.",
                        entry=quoted(text),
                        key=key,
                    )
                )
            numbers[key] = _whole(found[2])
        elif found[0] != "-":
            words.append(found[0])
    return numbers, words


def _whole(digits: str) -> int:
    return int(re.sub("[ ,]", "", digits))


def _require_whole(text: str) -> None:
    """`1.200` is 1200 in Berlin, and little more than 1 in Boston."""
    for number in re.findall(r"[0-9]+(?:[.,'][0-9]+)*", text):
        if not re.fullmatch(_NUMBER, number):
            raise RuleError(
                _(
                    "{number} in {entry} is not a whole number of up to 9 digits. Type digits "
                    "alone, such as 1200.",
                    number=quoted(number),
                    entry=quoted(text),
                )
            )
