"""A system's roll where the tracker asks for one: from a panel, a call or a goal."""

import re
from collections.abc import Mapping

from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, dotted
from rules.moves import next_steps, rolls
from rules.moves.roll_reader import RollReader
from rules.state.called_roll import CalledRoll
from rules.state.character import Character
from rules.state.secrets import Show
from rules.systems import Request, System, text
from rules.text import plain, quoted

_BARE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?![0-9]|\s*[d#x])", re.IGNORECASE)


def roll_saved(play: Play, who: Character, name: str) -> bool:
    """False, with nothing rolled, unless the game's system rolls that entry."""
    if not (play.game.system and (request := _read(play, who, name))):
        return False
    rolls.tell(play, request.rolls(play.dice), Show.ME if who.veiled else Show.EVERYONE, who)
    return True


def called_roll(play: Play, who: Character, what: str, call: CalledRoll) -> Text | None:
    """None, with nothing rolled, if it is plain dice."""
    if not (request := _read(play, who, what, call.macros, call.against)):
        return None
    if request.times > 1:
        raise RuleError(_("{text} is several rolls. Give one, such as 2d6+3.", text=quoted(what)))
    roll = request.roll(play.dice)
    next_steps.offer_privately(play, who, roll)
    return text.headline(roll) if who.veiled else dotted(text.line(roll), request.spelling)


def needs_a_number(system: System) -> bool:
    return system.main is None or system.main.signs != "modifier"


def _read(
    play: Play,
    who: Character,
    what: str,
    lent: Mapping[str, str] | None = None,
    against: int | None = None,
) -> Request | None:
    reader, what = RollReader(play, openly=False, sheet=who.sheet, lent=lent), plain(what)
    request = reader.system_roll(what)
    if request is None and (system := play.game.system):
        if not what and needs_a_number(system):
            raise RuleError(
                _(
                    "Say what to roll: a name on {who}'s sheet, or a roll such as {example}.",
                    who=who,
                    example=system.example,
                )
            )
        if not what:
            request = reader.system_roll(f"{system.id}:")
        elif (number := _BARE_NUMBER.match(what)) and system.sheet:
            form = system.sheet.format(int(number[0]))
            request = reader.system_roll(f"{system.id}: {form} {what[number.end() :]}")
    if request is None or against is None:
        return request
    aimed = reader.system_roll(f"{request.canonical} vs {against}")
    return aimed and aimed._replace(label=request.label, times=request.times)
