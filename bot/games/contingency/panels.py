"""Contingency on the board, the sheet and the private panels."""

from collections.abc import Sequence

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Menu, Option, Style
from bot.cards.game_cards import GameCards
from bot.cards.markup import dotted, esc, percent, small
from bot.cards.retirement import retirement_controls
from bot.cards.sheets import stand_in
from bot.games.contingency.harm import HARM, gauges, risks
from bot.games.contingency.rolls import attribute_options, rating
from bot.games.contingency.tension import POOLS, pools_line
from rules.engine.play import Play
from rules.games.contingency import actions, moves
from rules.games.contingency.dice import success
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import MAX_MARKS, Hero, Pool
from rules.games.contingency.stage import stage_of
from rules.moves import conflicts, goals, seating
from rules.moves.character_lookup import find
from rules.state.character import Character, Side
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import counted

ASSIST = Action("cy.assist", moves.assist)
ATTEMPT = Action("cy.try", moves.attempt_as_shown)
SUFFER = Action("cy.suffer", moves.harm_as_shown)
GROUP = Action("cy.lead", moves.start_group)
DEFEAT = Action("cy.defeat", conflicts.remove)


class ContingencyCards(GameCards, game=Contingency):
    sheet_example = "Grace 3, Might 2, no Harmony, Endurance 4, Morale 3/4, Trauma: fear of fire"
    player_steps = (
        "`/contingency sheet` takes a line such as `Grace 3, Harmony 1, Endurance 4, Morale 4`.",
        "**My turn**, on the board, or `/contingency roll` makes an action roll.",
        "`/contingency roll push:true` acts while you are Dropped, for a mark.",
        "`/contingency assist` lends a friend a die, for a mark.",
    )
    gm_steps = (
        "`/contingency foe` brings in an adversary, and `/contingency tension` spends tokens.",
        "**Harm**, **Mark** and **+1 Tension** on a roll's card deal out its consequences.",
        "`/conflict close` reveals Fate, and `/scene next` lets everyone recover.",
    )

    def can_follow(self, table: Table, who: Character | None, step: str) -> bool:
        dropped = who is not None and who.sheet_as(Hero).dropped
        if "/contingency assist" in step:
            return not dropped and any(friend is not who for friend in table.standing(Side.PARTY))
        return "/contingency roll" not in step or dropped == ("push" in step)

    def summary(self, table: Table, who: Character) -> str:
        if not isinstance(hero := who.sheet, Hero):
            return counted(int(who.sheet.numbers()["tokens"]), "token")
        marks = sum(hero.marks.values())
        return dotted(gauges(hero), counted(marks, "mark") if marks else "", *_extras(table, who))

    def sheet(self, table: Table, who: Character) -> Sequence[str]:
        if not isinstance(hero := who.sheet, Hero):
            return [self.summary(table, who)]
        return [
            dotted(*(esc(rating(hero, name)) for name in hero.attributes)),
            gauges(hero),
            dotted(*_extras(table, who)),
            *(f"Trauma: {esc(trauma)}" for trauma in hero.traumas),
        ]

    def board(self, table: Table) -> Sequence[str]:
        return [pools_line(table)]

    def panel(self, play: Play, who: Character) -> Sequence[Control]:
        if not isinstance(hero := who.sheet, Hero):
            return [Button("Tension", POOLS())]
        if ways_out := retirement_controls(play.table, who):
            return ways_out
        controls: list[Control] = [
            Button(option.label, option.call, Style.MAIN) for option in attribute_options(hero)
        ]
        if len(controls) > 5:
            controls = [Menu("Roll an attribute", attribute_options(hero))]
        friends = [] if hero.dropped else play.table.standing(Side.PARTY)
        help = [Option(f"Assist {c.name}", _assist(c.id)) for c in friends if c.id != who.id]
        return [*controls, Menu("Assist someone", help), Button("Take harm", _take_harm())]

    def gm_panel(self, play: Play) -> Sequence[Control]:
        return [Button("Tension", POOLS()), Button("Harm, group, defeat", _gm_moves())]

    def goal_option(self, play: Play, who: Character, goal: Goal) -> Option:
        return Option(goal.title, _attempt(goal.id))


def _extras(table: Table, who: Character) -> list[str]:
    hero, stage = who.sheet_as(Hero), stage_of(table)
    extras = [f"{esc(name)} {dice}d" for name, dice in hero.conditions.items()]
    if who.id in stage.favoured:
        extras.append("+1d from Fate")
    if aid := stage.aid.get(who.id):
        extras.append(f"+1{' Pressure' if aid.hinders else 'd'} from {esc(aid.name)}")
    return [*extras, counted(hero.tokens, "token")] if hero.tokens else extras


def _own(play: Play) -> tuple[Character, Hero]:
    play.require_game(Contingency)
    who = seating.acting(play)
    return who, who.sheet_as(Hero)


@view("cy.help")
def _assist(play: Play, friend: str, hinder: bool = False) -> Card:
    (who, hero), helped = _own(play), find(play, friend)
    buttons = [
        Button(f"Mark {rating(hero, a)}", ASSIST(friend, a, hinder)) for a in hero.attributes
    ]
    other = Button("Assist instead" if hinder else "Hinder instead", _assist(friend, not hinder))
    lines = [
        f"They get +1{' Pressure' if hinder else 'd'}. You take a mark and share the consequences."
    ]
    if MAX_MARKS in hero.marks.values():
        lines.append(small("A third mark is harm instead."))
    title = f"{'Hinder' if hinder else 'Assist'} {esc(helped.name)}"
    return Card(title, lines, controls=[*buttons, other]).acting_as(stand_in(play, who))


@view("cy.hurt")
def _take_harm(play: Play) -> Card:
    who, hero = _own(play)
    buttons = [Button(pool.label, SUFFER(pool, hero.dice(pool))) for pool in Pool]
    card = Card("Which pool takes the harm?", risks(play.table, hero), controls=buttons)
    return card.acting_as(stand_in(play, who))


@view("cy.attempt")
def _attempt(play: Play, goal: str) -> Card:
    (who, hero), wanted = _own(play), goals.attemptable(play, goal)
    options = []
    for name in hero.attributes:
        for what in (name, f"{name} push"):
            hand = actions.hand_of(play.table, who, actions.Intent().naming(what))
            if not actions.must_push(who, hand):
                chance = f"{percent(success(hand.dice, hand.pressure))} success"
                options.append(
                    Option(what, ATTEMPT(goal, what, (hand.dice, hand.pressure)), chance)
                )
    card = Card(f"Attempt {esc(wanted.title)}", controls=[Menu("What do you roll?", options)])
    return card.acting_as(stand_in(play, who))


@view("cy.gm")
def _gm_moves(play: Play) -> Card:
    play.require_game(Contingency)
    play.require_gm("open the GM's panel")
    party, foes = play.table.standing(Side.PARTY), play.table.standing(Side.FOE)
    menus = [
        Menu("Harm someone", [Option(f"Harm {who.name}", HARM(who.id)) for who in party]),
        Menu("Group challenge", [Option(f"Led by {who.name}", GROUP(who.id)) for who in party]),
        Menu("Defeat a foe", [Option(f"Defeat {f.name}", DEFEAT(f.id, "defeated")) for f in foes]),
    ]
    return Card(dotted("GM", pools_line(play.table)), controls=menus).as_panel("cy.gm")
