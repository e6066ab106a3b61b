"""Rolling with a sheet's names."""

import re
from collections.abc import Mapping

from rules import dice
from rules.engine.play import Play
from rules.games.freeform.sheet import TEMP, FreeformSheet
from rules.games.freeform.tracked import Health, TrackedSheet, one_roll, sheet_of
from rules.message import _
from rules.moves.notation import Reader
from rules.state.character import Character
from rules.state.house_rules import HouseRule
from rules.text import fold, plain

DIE = HouseRule(
    "die",
    _("What a bare bonus is added to"),
    "d20",
    ("d20", "d6", "2d6", "3d6", "d8", "d10", "2d10", "d12", "2d12", "d100", "4dF"),
)


def roll(play: Play, who: Character, text: str) -> dice.Rolled:
    return dice.roll(sheet_of(who).request(text), play.dice)


def check(
    play: Play, who: Character, what: str, lent: Mapping[str, str] | None = None
) -> dice.Rolled:
    """A saved roll, a macro, any dice, or the table's die plus a named number or a signed bonus."""
    sheet, die = sheet_of(who), play.table.rule(DIE)
    saved = sheet.roll_names().get(fold(what))
    if saved is not None:
        return roll(play, who, _on_the_die(die, saved))
    reader = Reader(play, openly=False, sheet=sheet, lent=lent)
    text = reader.joined(what)
    meaning = reader.meaning(text) or ""
    if re.fullmatch("[-+]?[0-9]+", meaning):
        text = f"{int(meaning):+}"
    elif meaning.startswith(("+", "-")):
        text = meaning
    text = _on_the_die(die, plain(text))
    return dice.roll(one_roll(reader.read(text), text), play.dice)


def written_out(play: Play, sheet: TrackedSheet, typed: str) -> str:
    """Dice for a sheet to keep. Others will roll them, so only its own numbers stay as names."""
    reader = Reader(play, openly=False, sheet=sheet)
    text = reader.joined(plain(typed))
    signed = text.startswith(("+", "-"))
    try:
        request = reader.read("0" * signed + text)
    except dice.NotationError:
        return text  # It may be a form of the sheet's own, such as 12/20.
    words = re.findall(r"\b[^\W\d]\w*", text.casefold())
    names = [word.replace("_", " ") for word in words if reader.meaning(word)]
    if all(map(sheet.keeps_name, names)):
        return text
    return request.canonical.removeprefix("0" * signed)


def _on_the_die(die: str, value: int | str) -> str:
    text = f"{value:+}" if isinstance(value, int) else value
    return die + text if text[:1] in ("", "+", "-") else text


def roll_hit_dice(play: Play, who: Character) -> Character:
    """Wounds stay, but a new maximum fells nobody."""
    sheet = sheet_of(who)
    if (health := sheet.health).dice:
        most = max(1, roll(play, who, health.dice).totals[0])
        health = Health(most, min(health.damage, most - 1), health.temp)
        who = play.change(who, sheet=sheet.with_health(health))
    return roll_temp_hp(play, who)


def roll_temp_hp(play: Play, who: Character) -> Character:
    named = who.sheet.named if isinstance(who.sheet, FreeformSheet) else {}
    if not isinstance(notation := named.get(TEMP), str):
        return who
    total = max(0, roll(play, who, notation).totals[0])
    tell = play.whisper if who.veiled else play.note
    tell(
        _(
            "{who} rolls {dice} for temporary hit points: {total}.",
            who=who,
            dice=notation,
            total=total,
        )
    )
    return play.change_sheet(who, named=named | {TEMP: total})
