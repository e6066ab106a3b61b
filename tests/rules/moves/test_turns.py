"""Seats come and go, and nobody's turn is skipped or repeated."""

import random

import pytest

from rules.dice import Dice
from rules.games.freeform import moves
from rules.moves import conflicts, turns
from rules.moves.step import run
from rules.state.actor import Actor
from rules.state.campaign import Campaign
from rules.state.ruleset import GAMES
from rules.state.table import Table

GM = Actor(user=1, name="gm", guild=1, channel=1)


class Fight:
    def __init__(self, size):
        game = GAMES["freeform"]
        state = game.campaign_state()
        campaign = Campaign(id="c", guild=1, name="c", game=game.key, state=state, gm_users=(1,))
        self.table, self.moves, self.turns = Table(game, campaign, {}, {}, 1), 0, []
        self.do(conflicts.open_conflict, None)
        self.names = [f"n{n}" for n in range(size)]
        for place, name in enumerate(self.names):
            self.do(moves.add, name, moves.Options(str(size - place)))
        self.do(turns.next_turn)

    def do(self, move, *args):
        self.moves += 1
        dice = Dice(b"%d" % self.moves)
        step = run(lambda play: move(play, *args), self.table, GM, dice, None)
        self.table = step.table
        assert self.table.contradiction() is None
        began = [event for event in step.events if isinstance(event, turns.TurnBegan)]
        self.turns += [(self.table.conflict.round, event.who.name) for event in began]


@pytest.mark.parametrize("size", range(2, 7))
def test_removal_at_every_position_on_every_turn(size):
    for up in range(size):
        for gone in range(size):
            fight = Fight(size)
            for _ in range(up):
                fight.do(turns.next_turn)
            fight.do(conflicts.remove, f"n{gone}")
            while fight.table.conflict.round < 3:
                fight.do(turns.next_turn)
            left = [name for name in fight.names if name != f"n{gone}"]
            first = fight.names if gone <= up else left
            assert fight.turns == [*((1, n) for n in first), *((2, n) for n in left), (3, left[0])]


@pytest.mark.parametrize("seed", range(25))
def test_whoever_sees_a_round_through_gets_exactly_one_turn(seed):
    pick = random.Random(seed)
    fight = Fight(pick.randint(2, 8))
    here = set(fight.names)
    since_its_start = set(here)
    for n in range(60):
        number, who, roll = fight.table.conflict.round, pick.choice(sorted(here)), pick.random()
        if roll < 0.2 and len(here) > 1:
            here.remove(who)
            fight.do(conflicts.remove, who)
        elif roll < 0.35:
            here.add(f"late{n}x")
            fight.do(moves.add, f"late{n}x", moves.Options(pick.choice(["d6", "3"])))
        elif roll < 0.45:
            fight.do(moves.roll_for_all)
        else:
            fight.do(turns.next_turn)
        assert len(set(fight.turns)) == len(fight.turns)
        if fight.table.conflict.round != number:
            assert fight.table.conflict.round == number + 1
            assert since_its_start & here <= {name for r, name in fight.turns if r == number}
            since_its_start = set(here)
