"""The odds of a roll: exact where that is affordable, and sampled where it is not."""

from rules.dice.odds.chances import Odds, Target, Versus, odds
from rules.dice.odds.luck import luck
from rules.dice.odds.text import chart, contest, describe

__all__ = ["Odds", "Target", "Versus", "chart", "contest", "describe", "luck", "odds"]
