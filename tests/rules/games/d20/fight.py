"""A table with no bot around it: Mira, who is Ana's, against an Ogre."""

from collections import deque
from dataclasses import replace

import rules.games  # noqa: F401
from rules.dice import ScriptedDice
from rules.games.d20 import actions, foes
from rules.games.d20.blow import Blow
from rules.games.freeform import moves
from rules.games.freeform.moves import Options
from rules.moves import characters, conflicts, effects, turns
from rules.moves.step import run
from rules.sheets import d20
from rules.state.actor import Actor
from rules.state.campaign import Campaign
from rules.state.ruleset import GAMES
from rules.state.table import Table

GM = Actor(user=1, name="gm", guild=1, channel=1)
ANA = Actor(user=2, name="ana", guild=1, channel=1)
BO = Actor(user=3, name="bo", guild=1, channel=1)


class NoRecords:
    def macros(self):
        return {}


class Fight:
    def __init__(self, key, mira="", ogre="", **house_rules):
        game = GAMES[key]
        campaign = Campaign(
            id="c",
            guild=1,
            name="c",
            game=key,
            state=game.campaign_state(),
            gm_users=(1,),
            house_rules=house_rules,
        )
        self.table, self.moves = Table(game, campaign, {}, {}, 1), 0
        self.do(conflicts.open_conflict, None)
        self.do(characters.create, "Mira", by=ANA)
        self.sheet_up("Mira", "hp 30, ac 15", mira)
        self.do(conflicts.join, by=ANA, dice=[20])
        self.add("Ogre", "hp 100, ac 12", ogre)
        self.do(turns.next_turn)

    def add(self, name, *numbers):
        creature = d20.Creature(game=self.table.game.key)
        for text in filter(None, numbers):
            creature = d20.pasted(creature, text)
        self.do(lambda play: moves.add(play, name, Options("1"), foes.sheet_for(play, creature)))

    def sheet_up(self, name, *texts):
        for text in filter(None, texts):
            self.do(characters.paste, text, acting_as=name)

    def do(self, move, *args, by=GM, acting_as=None, dice=None):
        """Any faces that are given must all be rolled, and no more."""
        self.moves += 1
        source = ScriptedDice(b"%d" % self.moves, deque(dice or ()))
        actor = replace(by, acting_as=acting_as)
        step = run(lambda play: move(play, *args), self.table, actor, source, NoRecords())
        if dice is not None:
            assert [face for _, faces in step.rolled for face in faces] == list(dice)
        self.table, self.step = step.table, step
        assert self.table.contradiction() is None
        return step.events

    def act(self, who, what, target, *dice, roll="", slot=0):
        self.do(actions.act, what, target, roll, slot, acting_as=who, dice=dice)
        return self.blows[-1] if self.blows else None

    def afflict(self, who, *names):
        for name in names:
            self.do(effects.add, who, name)

    def end_turn(self, *dice):
        return self.do(turns.next_turn, dice=dice)

    @property
    def blows(self):
        return self.table.prompts(Blow)

    def __getitem__(self, name):
        return next(who for who in self.table.characters.values() if who.name == name)

    def damage(self, name):
        return self[name].sheet.health.damage

    def effects(self, name):
        return [effect.name for effect in self[name].effects]

    def peril(self, name="Mira"):
        return self[name].sheet.peril

    def left(self, counter, name="Mira"):
        return self[name].sheet.creature.counter(counter).left
