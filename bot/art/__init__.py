"""Our pictures, drawn by code on demand. Pillow is imported only when one is drawn.

Dice, for application emojis:

- `names()` lists them all, the most used first. `png(name)` draws one, 128 px square.
  `fingerprint(name)` changes when that picture does, and draws nothing.
- `die(20, 17)` is "d20_17", and `die(8, None)` the covered d8. It takes a `Mark` (counts, dropped,
  critical, fumble) and a `Tint`, which sets a kind of dice apart: `TINTS` has one for a kind's id.
- `fate(-1)`, `percentile(47)` (a d100, as two d10s), `tens(40)`, `units(7)` and
  `narrative("ability", ["success", "advantage"])` name the other faces.
- Each gives None where there is no picture, and text must stand in.

Charts, as PNG bytes, 780 px wide for a 390 px screen, on a ground that suits both themes:

- `totals_chart(distribution, Target(">= 15", lambda total: total >= 15))`
- `versus_chart(("2d6", first), ("1d12", second))`
- `outcomes_chart([Bar("Success", 0.65, Tone.GOOD), ...], percent)`

Words are passed in already translated, in Latin letters. Drawing takes milliseconds of CPU, so
call it in a thread.
"""

from bot.art.catalogue import (
    TINTS,
    die,
    fate,
    fingerprint,
    names,
    narrative,
    percentile,
    png,
    tens,
    units,
)
from bot.art.charts import Bar, Target, Tone, outcomes_chart, totals_chart, versus_chart
from bot.art.faces import Mark, Tint

__all__ = [
    "TINTS",
    "Bar",
    "Mark",
    "Target",
    "Tint",
    "Tone",
    "die",
    "fate",
    "fingerprint",
    "names",
    "narrative",
    "outcomes_chart",
    "percentile",
    "png",
    "tens",
    "totals_chart",
    "units",
    "versus_chart",
]
