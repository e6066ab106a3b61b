"""Saved rolls: a player's own, and those that a GM shares with a campaign."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from rules import systems
from rules.dice import NotationError, Request, is_macro_name, numbers_only, parse
from rules.dice.limits import MAX_NAME
from rules.dice.tree import pools
from rules.engine.play import Play
from rules.engine.records import Macro
from rules.errors import RuleError
from rules.message import Text, _, listed, spaced
from rules.moves.notation import Misread, shared_macros
from rules.moves.roll_reader import RollReader
from rules.state.campaign import MAX_MACROS
from rules.systems.stored import Stored, with_outcomes
from rules.text import fold, names_any, one_line, pick_word, shorten


class MisreadMacro(Misread):
    def __init__(self, error: NotationError, name: str, outcomes: str, shared: bool) -> None:
        super().__init__(error)
        self.name = name
        self.outcomes = outcomes
        self.shared = shared


class _ForAnyone(RollReader):
    """Reads a shared macro, whose names each roller's own sheet will fill in."""

    def __init__(self, play: Play) -> None:
        super().__init__(play, openly=False, sheet=play.game.sheet())
        self.wanted: dict[str, None] = {}

    def meaning(self, word: str) -> str | None:
        if (known := super().meaning(word)) is None:
            self.wanted[word] = None
        return known or "1"

    def _number(self, typed: str) -> int | None:
        return 1

    @cached_property
    def _macros(self) -> dict[str, str]:
        return dict(shared_macros(self._play))


def save(play: Play, name: str, dice: str, outcomes: str = "", shared: bool = False) -> None:
    name, macros = _usable_name(name), _macros(play, shared)
    if name not in macros and len(macros) >= MAX_MACROS:
        raise RuleError(
            _("The campaign has {most} macros, the most. Use /macro delete.", most=MAX_MACROS)
            if shared
            else _("You have {most} macros, which is the most. Use /macro delete.", most=MAX_MACROS)
        )
    reader = _ForAnyone(play) if shared else RollReader(play, openly=False)
    try:
        saved = _to_keep(reader, name, one_line(dice), outcomes)
    except NotationError as error:
        raise MisreadMacro(error, name, outcomes, shared) from None
    was = Stored.read(macros.get(name, saved.text))
    after = spaced(
        _("It was {dice}.", dice=was) if was != saved else "",
        _("Roll it with /roll dice:{name}", name=name),
    )
    if isinstance(reader, _ForAnyone):
        play.change_campaign(macros={**macros, name: saved.text})
        told = _("{who} shares the macro {name}: {dice}.", who=play.actor, name=name, dice=saved)
        play.note(spaced(told, _needs(reader), after))
    else:
        play.keep(Macro(name, saved.text))
        play.whisper(spaced(_("Saved {name} as {dice}.", name=name, dice=saved), after))


def delete(play: Play, name: str, shared: bool = False) -> None:
    """Unless it is said to be `shared`, one's own goes first."""
    own = play.records.macros()
    name = pick_word(name, [*(() if shared else own), *shared_macros(play)], _("macro"))
    if name in own and not shared:
        play.keep(Macro(name, None))
        play.whisper(_("Deleted {name}, which was {dice}.", name=name, dice=Stored.read(own[name])))
        return
    macros = dict(_macros(play, shared=True))
    was = Stored.read(macros.pop(name))
    play.change_campaign(macros=macros)
    play.note(_("The shared macro {name} is deleted. It was {dice}.", name=name, dice=was))


def usable(play: Play) -> list[str]:
    return list({**play.records.macros(), **shared_macros(play)})


def _macros(play: Play, shared: bool) -> Mapping[str, str]:
    if not shared:
        return play.records.macros()
    play.require_campaign_gm(_("change the campaign's macros"))
    return play.campaign.macros


def _needs(reader: _ForAnyone) -> Text:
    names = listed(reader.wanted)
    return names and _("It takes {names} from the roller's sheet.", names=names)


def _to_keep(reader: RollReader, name: str, typed: str, outcomes: str) -> Stored:
    """As typed, it follows the sheet. It is written out if it would not read the same later."""
    request = reader.read_any(typed)
    if isinstance(request, systems.Request):
        if outcomes:
            raise RuleError(_("{game} has outcomes of its own.", game=request.system.title))
        follows = request.named and not reader.starts_with_a_name(typed)
        return Stored(typed, is_system=True) if follows else Stored.of(request)
    if isinstance(reader, _ForAnyone) and reader.wanted and not _has_dice(request):
        raise RuleError(_("That has no dice. Try dice such as 2d6+cool."))
    saved = Stored.of(with_outcomes(request, outcomes))
    with suppress(NotationError):
        numbers = numbers_only(
            lambda word: None if names_any(word, [name], whole=True) else reader.meaning(word)
        )
        if parse(reader.joined(typed), names=numbers).spelling == saved.roll:
            return saved._replace(roll=reader.joined(typed))
    if isinstance(reader, _ForAnyone) and reader.wanted:
        raise RuleError(_("A shared macro that names a sheet's numbers must spell out its dice."))
    return saved


def _has_dice(request: Request) -> bool:
    return any(pools(job.node) for job in request.jobs)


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
