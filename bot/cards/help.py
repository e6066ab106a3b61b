"""`/help`: the next three commands, for this channel's game and this person's seat."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.game_cards import GameCards
from bot.cards.markup import dotted, esc, small
from rules.table.character import Status
from rules.table.game import GAMES
from rules.table.moves import seating
from rules.table.play import Play
from rules.text import listed

_ROLL = "`/roll dice:d20+5 stealth` rolls, with any other bot's notation. `show` hides it."
_ODDS = "`/odds dice:2d6 >= 9` gives the exact chances first."
_MACRO = "`/macro save name:axe dice:d20+5` saves a roll to use anywhere."
_START = "`/conflict start` opens a conflict here, with a pinned board."
_SHEET = "`/character show` has your sheet."
_NEW_CHARACTER = "`/character create` names your character."
_WAITING = "`/waiting` lists what awaits you."
_PLAYER = ("`/conflict join` takes a seat.", _ROLL, _WAITING)
_GM = (
    "`/conflict add` brings someone in.",
    "`/conflict next` moves on.",
    "`/conflict close` ends it.",
)
_GM_BETWEEN = (
    _START,
    "`/call` asks several players for a roll.",
    "`/campaign show` has the GMs, the channels and the house rules.",
)
_CHOOSING = (
    "`/fate leave` fights on, with a hidden roll to decide the rest.",
    "`/fate exit` leaves the scene, to return lessened.",
    "`/fate blaze` goes out in a Blaze Of Glory.",
)


def dice_help() -> Card:
    """Where the bot can run no table: in DMs, and on servers that have not added it."""
    more = "Add Undercup to a server for conflicts and campaigns. `/privacy` shows your data."
    return _card("Dice, anywhere", (_ROLL, _ODDS, _MACRO), more)


def table_help(play: Play) -> Card:
    if play.maybe_table is None:
        games = listed((esc(game.title) for game in GAMES.values()), "or")
        start = f"`/conflict start` makes you the GM of {games}."
        return _card("Welcome to Undercup", (_ROLL, start, _ODDS), "Nothing needs setting up.")
    seat, steps = _seat_and_steps(play)
    more = "`/log` shows what happened, and `/undo` takes back a slip."
    if play.in_conflict:
        more = f"**My turn** on the pinned board saves the typing. {more}"
    return _card(dotted(esc(play.game.title), seat), steps, more)


def _seat_and_steps(play: Play) -> tuple[str, Sequence[str]]:
    cards = GameCards.of(play.game)
    if play.is_gm:
        return "you are a GM", (cards.gm_steps or _GM) if play.in_conflict else _GM_BETWEEN
    who = seating.current(play)
    seat = f"you play {esc(who.name)}" if who else "you are a player"
    if who and who.status is Status.CHOOSING:
        return seat, _CHOOSING
    if play.in_conflict:
        return seat, cards.player_steps or _PLAYER
    return seat, (_SHEET if who else _NEW_CHARACTER, _ROLL, _WAITING)


def _card(title: str, steps: Sequence[str], more: str) -> Card:
    numbered = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    return Card(title, [*numbered, small(more)], private=True)
