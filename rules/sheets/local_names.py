"""What other languages call the usual numbers of a sheet.

A name that a sheet or a macro already has is its own, so these are only ever a second guess.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from rules.dice.words import EDGES
from rules.keyboard import spellings, words
from rules.sheets.pools import pool_and_part
from rules.text import fold

# By our short name: English, then German, French, Spanish and Portuguese after the bar.
_NUMBERS = {
    "hp": "hit points | Trefferpunkte, TP, Lebenspunkte, LP, LeP, points de vie, PV, PdV, "
    "puntos de golpe, PG, puntos de vida, pontos de vida",
    "ac": "armor class, armour class | Rüstungsklasse, RK, classe d'armure, CA, "
    "clase de armadura, classe de armadura",
    "init": "initiative | Ini, iniciativa, inic",
}
_ABILITIES = {
    "str": "strength | Stärke, ST, STÄ, Force, FOR, Fuerza, FUE, Força",
    "dex": "dexterity | Geschicklichkeit, GE, GES, Dextérité, Destreza, DES",
    "con": "constitution | Konstitution, KO, KON, Constitución, Constituição",
    "int": "intelligence | Intelligenz, IN, Inteligencia, Inteligência",
    "wis": "wisdom | Weisheit, WE, WEI, Sagesse, SAG, Sabiduría, SAB, Sabedoria",
    "cha": "charisma | CH, Charisme, CAR, Carisma",
}
_SAVES = {
    "fort": "fortitude | Zähigkeit, Vigueur, Fortaleza",
    "ref": "reflex | Réflexes, Reflejos, Reflexos",
    "will": "will | Willen, Volonté, Voluntad, Vontade",
}
_SAVE = (
    "Rettungswurf, Rettungswurf auf, RW, sauvegarde, sauvegarde de, sauvegarde d', JS, JdS, "
    "jet de sauvegarde de, jet de sauvegarde d', salvación, salvación de, tirada de salvación de, "
    "TS, salvaguarda, salvaguarda de, resistência, resistência de, teste de resistência de, "
    "-srettungswurf"
)
_TEMPORARY = "temp, temporäre, temporaires, temporales, temporários"

EVERYDAY = ("for", "force", "in", "we", "des", "car", "sag")
"""Those that may as well begin a sentence, such as a roll's label."""


def english(typed: str) -> str:
    """Our short name, such as `hp`, `max hp` or `dex save`. Blank if it is English, or unknown."""
    meaning, is_english = _read(typed)
    return "" if is_english else meaning


def among(typed: str, names: Iterable[str]) -> str:
    """The one of `names` that it is another word for. Blank if it is one of them itself."""
    if not (meaning := _read(typed)[0]):
        return ""
    alike = [name for name in names if _read(name)[0] == meaning]
    return alike[0] if alike and _key(typed) not in map(_key, alike) else ""


def translations(typed: Iterable[str], own: Iterable[str]) -> dict[str, str]:
    """Our names for those in one paste. Beside `hp`, `tp` is another number, and is left alone."""
    names, taken = {_key(name): name for name in typed}, set(map(_key, own))
    said = Counter(_read(name)[0] for name in names.values())
    return {
        name: ours
        for key, name in names.items()
        if (ours := english(name)) and said[ours] == 1 and key not in taken
    }


def begins_a_label(word: str, roll: str) -> bool:
    """As `for` does in `pbta for glory`, and does not in `pbta +for` or `pbta for adv`."""
    if word not in EVERYDAY:
        return False
    following = re.findall(rf"(?<![-+])(?<![-+] )\b{word} ([^\W\d]+)", fold(roll))
    return any(after not in EDGES and after not in ("vs", "dc") for after in following)


@lru_cache(maxsize=4096)
def _read(typed: str) -> tuple[str, bool]:
    """What it means, and whether it is English."""
    if found := _meanings().get(_key(typed)):
        return found
    pool, part = pool_and_part(fold(typed))
    meaning, is_english = _meanings().get(_key(pool), ("", False))
    return (f"{part} hp", is_english) if meaning == "hp" else ("", False)


def _key(name: str) -> str:
    return "".join(words(fold(name)))


def _keys(listed: str) -> set[str]:
    return {"".join(way) for name in listed.split(",") for way in spellings(fold(name))}


@cache
def _meanings() -> dict[str, tuple[str, bool]]:
    meanings: dict[str, tuple[str, bool]] = {}
    for short, listed in (_NUMBERS | _ABILITIES | _SAVES).items():
        ours, theirs = map(_keys, listed.split("|"))
        ours.add(short)
        meanings |= dict.fromkeys(theirs, (short, False)) | dict.fromkeys(ours, (short, True))
        if short == "hp":
            meanings |= dict.fromkeys(_beside(theirs, _TEMPORARY), ("temp hp", False))
            meanings |= dict.fromkeys(_beside(ours, "temp"), ("temp hp", True))
        elif short not in _NUMBERS:
            local = [*_beside(ours | theirs, _SAVE), *_beside(theirs, "save")]
            meanings |= dict.fromkeys(local, (f"{short} save", False))
            meanings |= dict.fromkeys(_beside(ours, "save"), (f"{short} save", True))
    return meanings


def _beside(names: Iterable[str], listed: str) -> Iterator[str]:
    """Languages differ in which comes first."""
    others = _keys(listed)
    return (key for name in names for other in others for key in (name + other, other + name))
