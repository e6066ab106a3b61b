from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import pytest

from rules.games.anima_prime.arithmetic import chance, successes, usual_keep, ways_to_keep


@pytest.mark.parametrize("dice", range(6))
def test_the_odds_match_a_count_of_every_roll(dice):
    counts = [successes(faces) for faces in product(range(1, 7), repeat=dice)]
    for needed in range(dice + 2):
        assert chance(dice, needed) == Fraction(sum(n >= needed for n in counts), 6**dice)


def test_the_ways_to_keep_are_every_pick_of_five():
    for faces in combinations_with_replacement((1, 4, 6), 9):
        good = [face for face in faces if face > 1]
        picks = {(p.count(4), p.count(6)) for p in combinations(good, min(5, len(good)))}
        assert sorted(ways_to_keep(faces)) == sorted(picks)


@pytest.mark.parametrize(("room", "kept"), [(6, (2, 3)), (2, (3, 2)), (0, (4, 1))])
def test_sixes_are_kept_only_while_there_is_room_or_no_choice(room, kept):
    assert usual_keep([3, 3, 4, 5, 6, 6, 6], room) == kept
