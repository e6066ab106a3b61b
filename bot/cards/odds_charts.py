"""Odds as a picture. Drawing takes milliseconds: not for the event loop."""

from bot import art
from bot.cards.blocks import File, Image
from bot.locales import Language
from rules import systems
from rules.dice.odds import Odds, Target
from rules.dice.odds.text import to_a_tenth
from rules.message import _
from rules.systems import Grade

_FILE = "odds.png"
_TONES = {
    Grade.DISASTER: art.Tone.BAD,
    Grade.BAD: art.Tone.BAD,
    Grade.NONE: art.Tone.NEUTRAL,
    Grade.MIXED: art.Tone.MIXED,
    Grade.GOOD: art.Tone.GOOD,
    Grade.GREAT: art.Tone.GREAT,
}


def totals_chart(odds: Odds, roll: str, rival: str) -> Image:
    """It holds only notation and numbers, so it suits any reader."""
    if odds.rival and len(odds.rival) > 1:
        png = art.versus_chart((roll, odds.distribution), (rival, odds.rival))
        return Image(File(_FILE, png), _("A chart of the chance of each total, for both rolls"))
    mark = None
    if target := _target(odds):
        mark = art.Target(f"{target.op} {target.total}", target.is_met_by)
    png = art.totals_chart(odds.distribution, mark)
    return Image(File(_FILE, png), _("A chart of the chance of each total"))


def outcomes_chart(odds: systems.Odds, language: Language) -> Image:
    bars = [
        art.Bar(language.plain(outcome), chance, _TONES[outcome.grade])
        for outcome, chance in odds.outcomes.items()
    ]
    png = art.outcomes_chart(bars, lambda chance: language.plain(to_a_tenth(chance)))
    return Image(File(_FILE, png), _("A chart of the chance of each outcome"))


def _target(odds: Odds) -> Target | None:
    """What the card's first chance is a chance of."""
    if odds.chance is not None:
        return odds.target
    if odds.rival:
        return Target(">", *odds.rival)
    return None if odds.any_success is None else Target(">=", 1)
