"""A player's saved rolls."""

from contextlib import suppress

from rules.dice import NotationError, is_macro_name, numbers_only, parse
from rules.dice.limits import MAX_NAME
from rules.engine.play import Play
from rules.engine.records import Macro
from rules.errors import RuleError
from rules.message import _, spaced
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
        raise RuleError(
            _("You have {most} macros, which is the most. Use /macro delete.", most=MAX_MACROS)
        )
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
    was = macros.get(name, saved)
    play.whisper(
        spaced(
            _("Saved {name} as {dice}.", name=name, dice=saved),
            _("It was {dice}.", dice=was) if was != saved else "",
            _("Roll it with /roll dice:{name}", name=name),
        )
    )


def delete(play: Play, name: str) -> None:
    macros = play.records.macros()
    name = pick_word(name, macros, _("macro"))
    play.keep(Macro(name, None))
    play.whisper(_("Deleted {name}, which was {dice}.", name=name, dice=macros[name]))


def _usable_name(typed: str) -> str:
    name = fold(typed)
    if is_macro_name(name):
        return name
    joined = name.replace(" ", "_").replace("-", "_")
    hint = joined if is_macro_name(joined) else _("fireball")
    raise RuleError(
        _(
            "“{name}” cannot name a macro. Use one word of up to {most} "
            "letters, digits and underscores that does not read as dice, such as {hint}.",
            name=shorten(name, 2 * MAX_NAME),
            most=MAX_NAME,
            hint=hint,
        )
    )
