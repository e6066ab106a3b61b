"""Monsters by name: the campaign's own, which only its GMs see, and then the host's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import foes
from rules.games.d20.editions import require_d20
from rules.games.d20.sheet import D20Sheet
from rules.games.freeform import moves
from rules.keyboard import words
from rules.message import Text, _, abridged, dotted
from rules.moves import assets
from rules.sheets.d20 import Creature, Found, is_stat_block, read_blocks
from rules.state.assets import Asset
from rules.state.caps import Cap
from rules.text import fold, pick_word, suggestions

HOSTS = {"5e": "host.5e", "pf2": "host.pf2"}
"""The host's monsters are stored as if they were these campaigns'."""
MOST_AT_ONCE = 500
_SUGGESTED = 25


class Monster(Asset):
    """Its id is its name."""

    kind: Literal["d20.monster"] = "d20.monster"
    cap: ClassVar[Cap] = Cap(
        _("a bestiary"), _("monsters"), 2000, _("Use /track bestiary with `remove`.")
    )

    creature: Creature


class Stocked(Event):
    added: list[Found]
    replaced: int
    unused: list[Text]


class Listed(Event):
    own: list[str]
    hosts: int


def stock(play: Play, blocks: Sequence[Found]) -> None:
    """A monster takes the place of one of the same name."""
    game = _as_gm(play)
    if len(blocks) > MOST_AT_ONCE:
        raise RuleError(
            _(
                "That file has {count} stat blocks. The most is {most}, so split it.",
                count=len(blocks),
                most=MOST_AT_ONCE,
            )
        )
    usable, unused = sorted_out(blocks, game)
    if not usable:
        raise RuleError(_("Nothing was added: {why}.", why=abridged(unused, 3)))
    held = {key_of(name): name for name in assets.ids(play, Monster)}
    Monster.cap.require_room(len(held), more=len(usable.keys() - held.keys()))
    for key, found in usable.items():
        assets.put(play, Monster(id=held.get(key, found.name), creature=found.creature))
    play.emit(Stocked(list(usable.values()), len(usable.keys() & held.keys()), unused))


def sorted_out(blocks: Iterable[Found], game: str) -> tuple[dict[str, Found], list[Text]]:
    """The blocks that can be kept, by key, and why each of the others cannot."""
    usable: dict[str, Found] = {}
    unused: list[Text] = []
    for found in blocks:
        if not found.name:
            unused.append(_("a stat block has no name"))
        elif found.creature.game != game:
            unused.append(_("{name} is for {game}", name=found.name, game=found.creature.game))
        elif usable.setdefault(key_of(found.name), found).creature != found.creature:
            unused.append(_("{name} is there twice, and the first is kept", name=found.name))
    return usable, unused


def remove(play: Play, typed: str) -> None:
    _as_gm(play)
    name = pick_word(typed, assets.ids(play, Monster), _("monster of this campaign"))
    if monster := assets.get(play, Monster, name):
        assets.remove(play, monster)
    play.note(_("{name} is out of the bestiary.", name=name))


def show(play: Play) -> None:
    hosts = play.records.asset_ids(HOSTS[_as_gm(play)], Monster)
    play.emit(Listed(assets.ids(play, Monster), len(hosts)))


def own_names(play: Play) -> list[str]:
    return assets.ids(play, Monster) if _sources(play) else []


def suggest(play: Play, typed: str) -> list[str]:
    """Only the likeliest few are ranked, as ranking thousands would be slow."""
    wanted = key_of(typed)
    names = [name for source in _sources(play) for name in play.records.asset_ids(source, Monster)]
    likely = [name for name in names if wanted in key_of(name)]
    if wanted:
        likely.sort(key=lambda name: (not key_of(name).startswith(wanted), len(name)))
    return suggestions(typed, likely[:_SUGGESTED])


def add(play: Play, name: str, options: moves.Options) -> None:
    """`/track add`, with the numbers of a stat block or of the monster of that name.

    The options win over those numbers.
    """
    creature = None
    if (numbers := options.numbers) and _sources(play) and is_stat_block(numbers):
        found, *others = read_blocks(numbers)
        if others:
            raise RuleError(_("That is several stat blocks. Paste one, or use /track bestiary."))
        name, creature = name.strip() or found.name, found.creature
        options = replace(options, numbers=None)
        if gaps := gaps_in(found):
            play.whisper(dotted(name, gaps))
    elif monster := _named(play, name):
        name, creature = monster.id, monster.creature
    sheet = None if creature is None else foes.sheet_for(play, creature)
    moves.add(play, name, options, sheet)
    if not (sheet or options.hp or numbers) and _sources(play) and not _is_of_party(play, name):
        play.whisper(_without_numbers(name, suggest(play, name)))


def gaps_in(found: Found) -> Text:
    return dotted(
        _("missing: {numbers}", numbers=abridged(found.missing, 12)) if found.missing else "",
        _("not read: {parts}", parts=abridged(found.skipped, 12)) if found.skipped else "",
    )


def _without_numbers(name: str, near: list[str]) -> Text:
    if not near:
        return _("{name} has no numbers yet. Give them with /track sheet and `as`.", name=name)
    return _(
        "{name} has no numbers: the bestiary has {near}. /undo and add one of those, "
        "or give numbers with /track sheet and `as`.",
        name=name,
        near=abridged(near, 5),
    )


def _is_of_party(play: Play, typed: str) -> bool:
    return any(key_of(who.name) == key_of(typed) for who in play.table.party())


def _named(play: Play, typed: str) -> Monster | None:
    """A player character's name still means that character."""
    sources, wanted = _sources(play), key_of(typed)
    if not sources or _is_of_party(play, typed):
        return None
    for source in sources:
        for name in play.records.asset_ids(source, Monster):
            if key_of(name) == wanted:
                return play.records.asset(source, Monster, name)
    return None


def _sources(play: Play) -> list[str]:
    if not (play.is_gm and issubclass(play.game.sheet, D20Sheet)):
        return []
    return [play.campaign.id, HOSTS[require_d20(play).game]]


def _as_gm(play: Play) -> str:
    game = require_d20(play).game
    play.require_gm(_("use the bestiary"))
    play.private = True
    return game


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    return "".join(words(fold(name))) or fold(name)
