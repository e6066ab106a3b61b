"""The core roll of other games, with verdicts and exact odds. Each is one file in `library`.

    request = parse("v5 6 hunger 2 vs 3 # feed")  # None if it is no system's; may raise UsageError
    request.label, request.times                  # `3#blades 2` asks for three: request.rolls(dice)
    request.spelling, request.canonical           # to show; the same with no spaces
    request.odds()                                # .outcomes and .flags, as {thing: chance}
    rolled = request.roll(dice)
    rolled.outcome, rolled.flags, rolled.total    # an Outcome has an id, a label and a grade
    rolled.groups                                 # each kind of dice apart, for drawing
    rolled.dice_text, rolled.working, rolled.remarks
    for step in rolled.steps:                     # buttons: .label, .counter, .cost, .asks
        rolled.odds(step)
        after = rolled.take(step, dice)           # after.before is the roll that it replaced
        unpack(pack(rolled, step))                # the same roll and step, from a short string
    replay(canonical([after]), after.faces)       # the same rolls again, from a seal

For whoever calls this:

- Try a person's macros and sheet first: they win over a system of the same name. Then `parse`,
  then `notation` (other bots' names for plain dice), then `rules.dice`.
- `parse(text, numbers)` reads a sheet's names where numbers go: `pbta +cool`, `coc spot hidden`.
- A packed step holds the faces, so it must only go where they may be seen. It does not know
  whether it was used, or by whom. A roll's steps are alternatives: taking one spends them all.
- `System.for_number` is how a sheet's number rolls, and `System.initiative` how turns are ordered.
- `catalog` finds and suggests systems and has what the manual needs. `text` puts rolls and odds
  into words, and `stored` is how any request is kept. `library.fifth` and `library.pf2` have d20
  verdicts as plain functions. None of these is imported until it is needed, so that a plain roll
  starts quickly.
"""

from rules.systems.chances import Odds
from rules.systems.entry import (
    canonical,
    is_plain,
    notation,
    pack,
    parse,
    refuse_game_name,
    replay,
    unpack,
)
from rules.systems.pools import Face, Group
from rules.systems.statement import Flag, Grade, Initiative, Outcome, Step, UsageError
from rules.systems.system import Request, Roll, System

__all__ = [
    "Face",
    "Flag",
    "Grade",
    "Group",
    "Initiative",
    "Odds",
    "Outcome",
    "Request",
    "Roll",
    "Step",
    "System",
    "UsageError",
    "canonical",
    "is_plain",
    "notation",
    "pack",
    "parse",
    "refuse_game_name",
    "replay",
    "unpack",
]
