"""Ranks (one letter) and ratings (three)."""

import re
from enum import IntEnum
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import _
from rules.text import fold, quoted

RANK = "[edcbas]"
RATING = RANK + "{3}"


class Rank(IntEnum):
    E = 1
    D = 2
    C = 3
    B = 4
    A = 5
    S = 6

    def lowered(self, ranks: int) -> "Rank":
        return Rank(max(Rank.E, self - ranks))


class Rating(NamedTuple):
    potency: Rank
    range: Rank
    efficiency: Rank

    def __str__(self) -> str:
        return "".join(rank.name for rank in self)

    def lowered(self, ranks: int) -> "Rating":
        return Rating(*(rank.lowered(ranks) for rank in self)) if ranks else self


BARE = Rating(Rank.E, Rank.E, Rank.E)
ORDINARY = Rating(Rank.D, Rank.D, Rank.E)


def is_rank(typed: str) -> bool:
    return re.fullmatch(RANK, fold(typed)) is not None


def is_rating(typed: str) -> bool:
    return re.fullmatch(RATING, _letters(typed)) is not None


def read_rank(typed: str) -> Rank:
    if not is_rank(typed):
        raise RuleError(
            _("{typed} is not a rank. Type one letter: E, D, C, B, A or S.", typed=quoted(typed))
        )
    return Rank[fold(typed).upper()]


def read_rank_or_none(typed: str) -> Rank | None:
    return None if fold(typed) in ("none", "no", "0", "-") else read_rank(typed)


def read_rating(typed: str) -> Rating:
    if not is_rating(typed):
        raise RuleError(
            _(
                "{typed} is not a rating. Type three letters from E, D, C, B, A and S, such as "
                "CDE.",
                typed=quoted(typed),
            )
        )
    return Rating(*map(read_rank, _letters(typed)))


def _letters(typed: str) -> str:
    return re.sub("[ /-]", "", fold(typed))
