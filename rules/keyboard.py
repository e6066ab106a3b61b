"""A name without whatever a keyboard makes hard to type, in any script."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

Words = tuple[str, ...]

# Accents, Hebrew and Arabic vowel points, the nukta, emoji variants, joiners and apostrophes. The
# vowel signs of Indic scripts and Thai stay, as does kana's voicing: they make another name.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670\u093c"
    "\u1ab0-\u1aff\u1dc0-\u1dff\u200c\u200d\u20d0-\u20ff\ufe00-\ufe0f'`\u02b9-\u02bf\u05f3]"
)
_KATAKANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_LETTERS: dict[int, int | str] = {
    **_KATAKANA,
    **str.maketrans("ıøłđðħŧŋəґ", "iolddhtneг"),
    **str.maketrans("\u0649\u06cc\u06a9\u0629", "\u064a\u064a\u0643\u0647"),
    **str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"}),
}
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


@lru_cache(maxsize=4096)
def words(folded: str) -> Words:
    """Its runs of letters and its numbers. A name of nothing but symbols keeps them."""
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFKD", folded))
    bare = unicodedata.normalize("NFC", bare).translate(_LETTERS)
    found = [_without_padding("".join(run)) for kind, run in groupby(bare, _kind) if kind]
    if re.match(r"-\d", bare):
        found[0] = f"-{found[0]}"
    return tuple(found or bare.split())


@lru_cache(maxsize=512)
def spellings(folded: str) -> frozenset[Words]:
    """Müller is typed as Muller or as Mueller."""
    return frozenset((words(folded), words(folded.translate(_DIGRAPHS))))


@lru_cache(maxsize=4096)
def run_together(name: Words) -> str:
    """Without spaces. A number is closed on both sides, so that it only ever matches whole."""
    return "".join(f"<{word}>" if word[-1].isnumeric() else word for word in name)


def _kind(character: str) -> str:
    if character.isnumeric():
        return "number"
    return "letter" if unicodedata.category(character)[0] in "LM" else ""


def _without_padding(word: str) -> str:
    if not word.isdecimal():
        return word
    return "".join(str(int(digit)) for digit in word).lstrip("0") or "0"
