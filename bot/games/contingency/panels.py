"""Contingency on the board, the sheet and the private panels."""

from collections.abc import Mapping, Sequence
from typing import Literal

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Pips, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style
from bot.cards.forms import Form
from bot.cards.game_cards import GameCards
from bot.cards.retirement import retirement_controls
from bot.cards.sheets import stand_in
from bot.games.contingency import gm_forms
from bot.games.contingency.harm import HARM, risks, trauma_offers
from bot.games.contingency.rolls import attribute_options, marks, rating
from bot.games.contingency.tension import POOLS, pools_line
from rules.engine.play import Play
from rules.games.contingency import actions, moves
from rules.games.contingency.dice import success
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import MAX_MARKS, UNNAMED, Hero, Pool
from rules.games.contingency.stage import Aid, Stage
from rules.message import Text, _, bold, dotted, ngettext, percent
from rules.moves import conflicts, goals, seating
from rules.moves.character_lookup import find
from rules.state.character import Character, Side
from rules.state.goal import Goal
from rules.state.table import Table

ASSIST = Action("cy.assist", moves.assist)
ATTEMPT = Action("cy.try", moves.attempt_as_shown)
SUFFER = Action("cy.suffer", moves.harm_as_shown)
GROUP = Action("cy.lead", moves.start_group)

_ROLL_STEP = _("**My turn**, on the board, or `/contingency roll` makes an action roll.")
_PUSH_STEP = _("`/contingency roll push:true` acts while you are Dropped, for a mark.")
_ASSIST_STEP = _("`/contingency assist` lends a friend a die, for a mark.")


def _defeat(play: Play, foe: str, why: Literal["defeated"]) -> None:
    """Nothing reads `why`, but the ids of posted buttons carry it."""
    conflicts.remove(play, foe, _("defeated"))


DEFEAT = Action("cy.defeat", _defeat)


class ContingencyCards(GameCards, game=Contingency):
    sheet_example = "Grace 3, Might 2, no Harmony, Endurance 4, Morale 3/4, Trauma: fear of fire"
    player_steps = (
        _("`/contingency sheet` takes a line such as `Grace 3, Harmony 1, Endurance 4, Morale 4`."),
        _ROLL_STEP,
        _PUSH_STEP,
        _ASSIST_STEP,
    )
    gm_steps = (
        _("`/contingency foe` brings in an adversary, and `/contingency tension` spends tokens."),
        _("**Harm**, **Mark** and **+1 Tension** on a roll's card deal out its consequences."),
        _("`/conflict close` reveals Fate, and `/scene next` lets everyone recover."),
    )

    def can_follow(self, table: Table, who: Character | None, step: Text) -> bool:
        dropped = who is not None and who.sheet_as(Hero).dropped
        if step is _ASSIST_STEP:
            return not dropped and any(friend is not who for friend in table.standing(Side.PARTY))
        return step is not (_ROLL_STEP if dropped else _PUSH_STEP)

    def meters(self, who: Character) -> Sequence[Pips]:
        if not isinstance(hero := who.sheet, Hero):
            return ()
        return [Pips(hero.dice(pool), hero.most(pool), pool) for pool in Pool]

    def situations(self, table: Table, cast: Sequence[Character]) -> Mapping[str, tuple[Text, ...]]:
        """The dice that their next roll gains or loses."""
        stage = table.scene.state.as_a(Stage)
        boons: dict[str, tuple[Text, ...]] = dict.fromkeys(stage.favoured, (_("+1d from Fate"),))
        for id, aid in stage.aid.items():
            boons[id] = *boons.get(id, ()), _aid(aid)
        return boons

    def summary(self, who: Character, boons: tuple[Text, ...] | None) -> Text:
        if not isinstance(hero := who.sheet, Hero):
            return _tokens(who)
        return dotted(_dropped(hero), marks(sum(hero.marks.values())), _extras(who, boons))

    def sheet(self, table: Table, who: Character) -> Sequence[Block]:
        if not isinstance(hero := who.sheet, Hero):
            return [_tokens(who)]
        traumas = [_("unnamed") if trauma == UNNAMED else trauma for trauma in hero.traumas]
        return [
            dotted(*(rating(hero, name) for name in hero.attributes)),
            *self.meters(who),
            _dropped(hero),
            _extras(who, self.situations(table, [who]).get(who.id)),
            *(_("Trauma: {trauma}", trauma=trauma) for trauma in traumas),
        ]

    def board(self, table: Table) -> Sequence[Block]:
        return [pools_line(table)]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        if not isinstance(hero := who.sheet, Hero):
            return [Button(_("Tension"), POOLS())]
        if ways_out := retirement_controls(play.table, who):
            return ways_out
        controls: list[Control] = [
            Button(option.label, option.call, Style.MAIN) for option in attribute_options(hero)
        ]
        if len(controls) > 5:
            controls = [Menu(_("Roll an attribute"), attribute_options(hero))]
        friends = [] if hero.dropped else play.table.standing(Side.PARTY)
        help = [Option(_("Assist {who}", who=c), _assist(c.id)) for c in friends if c.id != who.id]
        return [*controls, Menu(_("Assist someone"), help), Button(_("Take harm"), _take_harm())]

    def lasting_offers(self, table: Table) -> Mapping[str, Sequence[Control]]:
        return trauma_offers(table)

    def foe_form(self, play: Play) -> Form:
        return gm_forms.adversary_form(play)

    def damage_form(self, play: Play) -> Form:
        return gm_forms.harm_form(play)

    def gm_panel(self, play: Play) -> Sequence[Control]:
        return [Button(_("Tension"), POOLS()), Button(_("Harm, group, defeat"), _gm_moves())]

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        return Option(goal.title, _attempt(goal.id))


def _tokens(who: Character) -> Text:
    return ngettext("{count} token", "{count} tokens", int(who.sheet.numbers()["tokens"]))


def _dropped(hero: Hero) -> Text:
    return bold(_("Dropped")) if hero.dropped else ""


def _aid(aid: Aid) -> Text:
    if aid.hinders:
        return _("+1 Pressure from {name}", name=aid.name)
    return _("+1d from {name}", name=aid.name)


def _extras(who: Character, boons: tuple[Text, ...] | None) -> Text:
    hero = who.sheet_as(Hero)
    extras = [_("{name} {dice}d", name=name, dice=dice) for name, dice in hero.conditions.items()]
    return dotted(*extras, *boons or (), _tokens(who) if hero.tokens else "")


def _own(play: Play) -> tuple[Character, Hero]:
    play.require_game(Contingency)
    who = seating.acting(play)
    return who, who.sheet_as(Hero)


@view("cy.help")
def _assist(play: Play, friend: str, hinder: bool = False) -> Card:
    (who, hero), helped = _own(play), find(play, friend)
    buttons = [
        Button(_("Mark {attribute}", attribute=rating(hero, name)), ASSIST(friend, name, hinder))
        for name in hero.attributes
    ]
    if hinder:
        title, other = _("Hinder {who}", who=helped), _("Assist instead")
        terms = _("They get +1 Pressure. You take a mark and share the consequences.")
    else:
        title, other = _("Assist {who}", who=helped), _("Hinder instead")
        terms = _("They get +1d. You take a mark and share the consequences.")
    warning = _("A third mark is harm instead.") if MAX_MARKS in hero.marks.values() else ""
    buttons.append(Button(other, _assist(friend, not hinder)))
    return Card(title, [terms, Small(warning)], controls=buttons).acting_as(stand_in(play, who))


@view("cy.hurt")
def _take_harm(play: Play) -> Card:
    who, hero = _own(play)
    buttons = [Button(pool, SUFFER(pool, hero.dice(pool))) for pool in Pool]
    card = Card(_("Which pool takes the harm?"), [*risks(play.table, hero)], controls=buttons)
    return card.acting_as(stand_in(play, who))


@view("cy.attempt")
def _attempt(play: Play, goal: str) -> Card:
    (who, hero), wanted = _own(play), goals.attemptable(play, goal)
    options = []
    for name in hero.attributes:
        for what, label in ((name, name), (f"{name} push", _("{attribute} push", attribute=name))):
            hand = actions.hand_of(play.table, who, actions.Intent().naming(what))
            if not actions.must_push(who, hand):
                call = ATTEMPT(goal, what, (hand.dice, hand.pressure))
                chance = percent(success(hand.dice, hand.pressure))
                options.append(Option(label, call, _("{chance} success", chance=chance)))
    title = _("Attempt {goal}", goal=wanted.title)
    card = Card(title, controls=[Menu(_("What do you roll?"), options)])
    return card.acting_as(stand_in(play, who))


@view("cy.gm")
def _gm_moves(play: Play) -> Card:
    play.require_game(Contingency)
    play.require_gm(_("open the GM's panel"))
    party, foes = play.table.standing(Side.PARTY), play.table.standing(Side.FOE)
    harms = [Option(_("Harm {who}", who=who), HARM(who.id)) for who in party]
    leads = [Option(_("Led by {who}", who=who), GROUP(who.id)) for who in party]
    defeats = [Option(_("Defeat {foe}", foe=foe), DEFEAT(foe.id, "defeated")) for foe in foes]
    menus = [
        Menu(_("Harm someone"), harms),
        Menu(_("Group challenge"), leads),
        Menu(_("Defeat a foe"), defeats),
    ]
    return Card(dotted(_("GM"), pools_line(play.table)), controls=menus).as_panel("cy.gm")
