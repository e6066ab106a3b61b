"""Which edition a table plays by."""

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20.edition import Edition
from rules.games.d20.fifth import Fifth2014, Fifth2024
from rules.games.d20.pathfinder import Pathfinder2
from rules.games.d20.sheet import D20Sheet, PathfinderSheet
from rules.message import _
from rules.state.house_rules import HouseRule
from rules.state.table import Table

YEAR = HouseRule("edition", _("Which year's rules"), "2024", ("2024", "2014"))

_FIFTH = {"2024": Fifth2024(), "2014": Fifth2014()}
_PATHFINDER = Pathfinder2()


def edition_of(table: Table) -> Edition:
    if table.game.sheet is PathfinderSheet:
        return _PATHFINDER
    return _FIFTH.get(table.rule(YEAR), _FIFTH[YEAR.default])


def require_d20(play: Play) -> Edition:
    if play.maybe_table is None:
        play.require_conflict()
    if not issubclass(play.game.sheet, D20Sheet):
        raise RuleError(
            _(
                "This channel plays {game}. That is for game:5e or game:pf2, which you can start "
                "in another channel.",
                game=play.game.title,
            )
        )
    return edition_of(play.table)
