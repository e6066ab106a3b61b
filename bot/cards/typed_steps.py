"""For those who would rather type: their next three commands, in this channel's game."""

from collections.abc import Sequence

from bot.cards.blocks import Small
from bot.cards.card import Card
from bot.cards.game_cards import GameCards
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, joined, listed, spaced
from rules.moves import retirement, seating
from rules.moves.retirement import Option
from rules.state.character import Character, Side, Status
from rules.state.ruleset import GAMES

_ROLL = _("`/roll dice:d20+5 stealth` rolls, with any other bot's notation. `show` hides it.")
_SYSTEMS = _("`/help system` has the roll of your game, from Blades to Vampire.")
_ODDS = _("`/odds dice:2d6 >= 9` gives the exact chances first.")
_MACRO = _("`/macro save name:axe dice:d20+5` saves a roll to use anywhere.")
_START = _("`/conflict start` opens a conflict here, with a pinned board.")
_SHEET = _("`/character show` has your sheet.")
_NEW_CHARACTER = _("`/character create` names your character.")
_WAITING = _("`/waiting` lists what awaits you.")
_JOIN = _("`/conflict join` takes a seat, as does the board's **Join**.")
_GM = (
    _("`/conflict add` brings someone in."),
    _("`/conflict next` moves on."),
    _("`/conflict close` ends it."),
)
_CALL = _("`/call` asks several players for a roll.")
_CAMPAIGN = _("`/campaign show` has the GMs, the channels and the house rules.")
_FIRST_CHARACTER = _("`/character create` makes a character: each player's, or one to try alone.")
_EMPTY_PARTY = _("`/character create`, then **Join**, tries it alone. Players only press **Join**.")
_LAST_ACTION = _("`/waiting` has the button for your last action.")
_OPTIONS = {
    Option.FATE: _("`/fate leave` fights on, with a hidden roll to decide the rest."),
    Option.EXIT: _("`/fate exit` leaves the scene, to return lessened."),
    Option.BLAZE: _("`/fate blaze` goes out in a Blaze Of Glory."),
}


def dice_steps() -> Card:
    more = _("Add Undercup to a server for conflicts and campaigns. `/privacy` shows your data.")
    return _card(_("Dice, anywhere"), (_ROLL, _ODDS, _MACRO), spaced(_SYSTEMS, more))


def table_steps(play: Play) -> Card:
    if play.maybe_table is None:
        games = listed((game.title for game in GAMES.values()), "or")
        start = _("`/conflict start` makes you the GM of {games}.", games=games)
        return _card(_("Commands"), (_ROLL, start, _ODDS), _SYSTEMS)
    more = _("`/log` shows what happened, and `/undo` takes back a slip.")
    if play.is_gm:
        return _card(_("Commands"), _gm_steps(play), more)
    steps = (*_player_steps(play, seating.current(play)), _ROLL, _WAITING, _ODDS)
    return _card(_("Commands"), steps[:3], more)


def _gm_steps(play: Play) -> Sequence[Text]:
    table = play.table
    if not play.in_conflict:
        anyone = any(who.in_play for who in table.party_here())
        return _START, _CALL if anyone else _FIRST_CHARACTER, _CAMPAIGN
    steps = GameCards.of(play.game).gm_steps or _GM
    return steps if table.present(Side.PARTY) else (steps[0], _EMPTY_PARTY, steps[1])


def _player_steps(play: Play, who: Character | None) -> Sequence[Text]:
    """Only what they can do as things stand. Dice, which always work, make up the three."""
    table = play.table
    if who and who.status is Status.BLAZING:
        return (_LAST_ACTION,)
    if who and who.channel not in (None, table.channel):
        return (_SHEET,)
    place = table.seated_in(who) if who else None
    seated, free_to_choose = place == table.channel, place in (None, table.channel)
    down = who and who.status is Status.ACTIVE and play.game.is_out(who)
    if who and ((down and free_to_choose) or who.status is Status.CHOOSING):
        return [_OPTIONS[option] for option in retirement.options(table, who)]
    if not play.in_conflict or not (seated or may_join(play)):
        return (_SHEET if who else _NEW_CHARACTER,)
    cards = GameCards.of(play.game)
    steps = [step for step in cards.player_steps if cards.can_follow(table, who, step)]
    return steps if seated else (_JOIN, *steps)


def may_join(play: Play) -> bool:
    try:
        seating.acting(Play(play.table, play.actor, play.dice, play.records))
    except RuleError as refusal:
        return isinstance(refusal, seating.SeatedElsewhere)
    return True


def _card(title: Text, steps: Sequence[Text], more: Text) -> Card:
    numbered = [joined(". ", step) for step in enumerate(steps, 1)]
    return Card(title, [*numbered, Small(more)], private=True)
