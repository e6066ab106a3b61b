"""`/help`: where this person stands, here and now, and buttons for what they can do next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.actions import view
from bot.cards.blocks import Block, Small
from bot.cards.campaigns import START_A_CONFLICT, START_CONFLICT
from bot.cards.card import Button, Card, Control, Style
from bot.cards.gm_tools import ADD_FOE, ADD_GOAL, PREPARE_FOE, START
from bot.cards.homes import Home, beneath
from bot.cards.house_rules import HOUSE_RULES, house_rules
from bot.cards.panels import JOIN, next_button
from bot.cards.retirement import retirement_controls, retirement_question
from bot.cards.rolls import ROLL
from bot.cards.sheet_panel import SHEET, first_steps
from bot.cards.sheets import new_character_form
from bot.cards.typed_steps import dice_steps, may_join, table_steps
from bot.cards.waits import WAITING
from rules.engine.play import Play
from rules.message import Text, _, code, dotted, spaced
from rules.moves import seating, turns, waits
from rules.state.character import Character, Side, Status

Advice = tuple[Sequence[Block], Sequence[Control]]

_TRY_A_ROLL = Button(_("Roll a d20"), ROLL("d20"))
_MY_TURN = Button(_("My turn"), Home.TURN.call)
_GM = Button(_("GM"), Home.GM.call)
_WAITING = Button(_("Waiting"), WAITING())
_JOIN = Button(_("Join"), JOIN())
_CREATE = Button(_("Create character"), new_character_form())
_TRY_ALONE = _("Players press **Join** on the pinned board. To try it alone, make a character.")


def dice_help() -> Card:
    """Where the bot can run no table: in DMs, and on servers that have not added it."""
    return replace(dice_steps(), controls=[_TRY_A_ROLL])


@view(Home.HELP.value)
def table_help(play: Play) -> Card:
    title: Text
    if play.maybe_table is None:
        title, (lines, controls) = _("Welcome to Undercup"), _before_any_game()
    else:
        who = None if play.is_gm else seating.current(play)
        title = dotted(play.game.title, _seat(play, who))
        lines, controls = _for_a_gm(play) if play.is_gm else _for_a_player(play, who)
    typed = Small(_("/roll rolls any dice, and /log shows what has happened."))
    if play.maybe_table and (system := play.game.system):
        lines = [*lines, Small(_("This game's roll: {usage}.", usage=code(system.usage)))]
    controls = [*controls, Button(_("Commands"), commands())]
    return Card(title, [*lines, typed], controls=controls).as_panel(Home.HELP.value)


@view("help.commands")
def commands(play: Play) -> Card:
    return beneath(play, Home.HELP, table_steps(play))


def _seat(play: Play, who: Character | None) -> Text:
    if play.is_gm:
        return _("you are a GM")
    return _("you play {who}", who=who) if who else _("you are a player")


def _advice(line: Text, first: Button, *others: Button) -> Advice:
    return [line], [replace(first, style=Style.MAIN), *others]


def _before_any_game() -> Advice:
    line = _("Nothing needs setting up. /conflict start asks which game, and makes you its GM.")
    return _advice(line, Button(START_A_CONFLICT, START_CONFLICT()), _TRY_A_ROLL)


def _is_asked(play: Play) -> bool:
    asked = (wait for wait in waits.waits_at(play.table) if wait.prompt)
    return any(waits.is_for(play.table, play.actor, wait) for wait in asked)


def _for_a_gm(play: Play) -> Advice:
    table, conflict = play.table, play.table.conflict
    if _is_asked(play):
        return _advice(_("The table is waiting for your answer."), _WAITING, _GM)
    if conflict is None:
        line = _("No conflict is open. A foe that you prepare now stays private until it comes in.")
        return _advice(line, START, PREPARE_FOE, Button(HOUSE_RULES, house_rules()), _GM)
    if not table.present(Side.FOE) and not table.scene.goals:
        alone = [] if table.party() else [_CREATE]
        line = _("Give them a foe to fight, or a goal to win.")
        return _advice(spaced(line, _TRY_ALONE if alone else ""), ADD_FOE, ADD_GOAL, *alone, _GM)
    if not table.present(Side.PARTY):
        own = any(who.owner == play.actor.user and who.in_play for who in table.cast())
        if own and not conflict.turn:
            return _advice(_("Players press **Join** on the pinned board."), _JOIN, _GM)
        return _advice(_TRY_ALONE, _CREATE, _GM)
    if conflict.turn and (up := play.fresh(conflict.turn)).owner in (None, play.actor.user):
        line = _("It is {who}'s turn, and you act for them.", who=up)
        return _advice(line, _MY_TURN, next_button(table, conflict), _GM)
    if table.game.takes_turns and not conflict.turn:
        return _advice(_("Begin once everyone is in."), next_button(table, conflict), _GM)
    line = _("**GM**, here or on the board, has foes, goals, damage, effects and undo.")
    return _advice(line, _GM, next_button(table, conflict))


def _for_a_player(play: Play, who: Character | None) -> Advice:
    if who and (advice := _for_the_fallen(play, who)):
        return advice
    if _is_asked(play):
        return _advice(_("The table is waiting for your answer."), _WAITING)
    if who is None:
        line = _("Make your character: a name, and their numbers if you have them.")
        return _advice(line, _CREATE, _JOIN if play.in_conflict else _TRY_A_ROLL)
    conflict, steps = play.table.conflict, first_steps(play, who)[:1]
    if conflict is None:
        line = _("No conflict is open. Until a GM starts one, you can see to your sheet.")
        return _advice(line, *steps, SHEET, Button(HOUSE_RULES, house_rules()))
    if not conflict.seat(who.id):
        if not may_join(play):
            return _advice(_("{who} cannot take a seat just now. Ask a GM.", who=who), SHEET)
        line = _("{conflict} is under way. Join it to take a seat.", conflict=conflict.title)
        return _advice(line, _JOIN, *steps, SHEET)
    if conflict.turn == who.id:
        line = _("It is your turn. **My turn** has what {who} can do.", who=who)
        return _advice(line, _MY_TURN, next_button(play.table, conflict), *steps, SHEET)
    if not play.game.takes_turns and who in turns.yet_to_act(play.table):
        line = _("Act when you like. **My turn** has what {who} can do.", who=who)
        return _advice(line, _MY_TURN, *steps, SHEET)
    if conflict.turn:
        line = _(
            "It is {who}'s turn. You will be told when yours comes.", who=play.fresh(conflict.turn)
        )
    else:
        line = _("You are in. You will be told when it is your turn.")
    return _advice(line, *steps, SHEET, _MY_TURN)


def _for_the_fallen(play: Play, who: Character) -> Advice | None:
    """For a character who cannot act here as things stand."""
    table = play.table
    if who.channel not in (None, table.channel) or table.seated_in(who) not in (
        None,
        table.channel,
    ):
        line = _("{who} is busy in another channel. /waiting has the way there.", who=who)
        return _advice(line, SHEET)
    if who.status is Status.EXITED:
        line = _("{who} is out until the next Act, or until a GM brings them back.", who=who)
        return _advice(line, SHEET, Button(_("New character"), new_character_form()))
    if who.status is Status.BLAZING:
        line = _("{who} has one last action: a Critical, with no roll.", who=who)
        return [line], retirement_controls(table, who)
    if who.status is Status.CHOOSING or (who.status is Status.ACTIVE and play.game.is_out(who)):
        question = retirement_question(play, who)
        if who.status is Status.CHOOSING:
            down = _("{who} is finished. Choose how they go.", who=who)
        else:
            down = _("{who} is down. They can wait for help, or go in one of these ways.", who=who)
        return [down, *question.lines], question.controls
    return None
