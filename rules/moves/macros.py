"""A player's saved rolls."""

from contextlib import suppress

from rules.dice import NotationError, is_macro_name, numbers_only, parse
from rules.dice.limits import MAX_NAME
from rules.engine.play import Play
from rules.engine.records import Macro
from rules.errors import RuleError
from rules.moves.notation import Misread, Reader
from rules.text import fold, names_any, pick_word, shorten

MAX_MACROS = 100


class MisreadMacro(Misread):
    def __init__(self, error: NotationError, name: str) -> None:
        super().__init__(error)
        self.name = name


def save(play: Play, name: str, dice: str) -> None:
    name, macros = _usable_name(name), play.records.macros()
    if name not in macros and len(macros) >= MAX_MACROS:
        raise RuleError(f"You have {MAX_MACROS} macros, which is the most. Use /macro delete.")
    reader = Reader(play, openly=False)
    try:
        saved = reader.read(dice).spelling
    except NotationError as error:
        raise MisreadMacro(error, name) from None
    # As typed, it follows the sheet. It is written out only if it would not read the same later.
    with suppress(NotationError):
        numbers = numbers_only(
            lambda word: None if names_any(word, [name], whole=True) else reader.meaning(word)
        )
        if parse(reader.joined(dice), names=numbers).spelling == saved:
            saved = reader.joined(dice)
    play.keep(Macro(name, saved))
    replaced = f" It was {macros[name]}." if macros.get(name, saved) != saved else ""
    play.whisper(f"Saved {name} as {saved}.{replaced} Roll it with /roll dice:{name}")


def delete(play: Play, name: str) -> None:
    macros = play.records.macros()
    name = pick_word(name, macros, "macro")
    play.keep(Macro(name, None))
    play.whisper(f"Deleted {name}, which was {macros[name]}.")


def _usable_name(typed: str) -> str:
    name = fold(typed)
    if is_macro_name(name):
        return name
    joined = name.replace(" ", "_").replace("-", "_")
    hint = joined if is_macro_name(joined) else "fireball"
    raise RuleError(
        f"“{shorten(name, 2 * MAX_NAME)}” cannot name a macro. Use one word of up to {MAX_NAME} "
        f"letters, digits and underscores that does not read as dice, such as {hint}."
    )
