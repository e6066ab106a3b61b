"""The numbers of a 5e or Pathfinder 2e creature, and the ways they get in. Nothing here rolls.

`Creature` is a character or a monster, for a game's sheet to hold in one field. Its JSON leaves out
defaults. `None` is a number that nobody gave: ask for it, and never take it for 0 or 10.

    pasted(creature, text, left_out)   typed entries applied; a form starts from Creature(game=...)
    as_text(creature)                  what `pasted` reads back, a paragraph for each section
    read_blocks(text)                  a `Found` for each stat block, in any layout
    is_stat_block(text)                whether a paste is for `read_blocks` or for `pasted`
    from_json(...), from_fields(...)   a `Found` for a builder's JSON or a PDF's form fields
    merged(old, new)                   a second import, with wounds and spent counters kept

Files go through `bot.transfer.sheet_files`, which limits them. Show a `Found`'s `missing` and
`skipped`, and check its `creature.game` against the campaign's.

For a fight:
- `Creature.check` gives the bonus for `stealth`, `dex save`, `str` or `init`.
- One `Action` covers attacks, save actions, riders and spells: see its fields.
- A `Defense` with no amount halves, doubles or cancels. `Defense.covers` says whether it applies.
- Slots, uses, hit dice and legendary actions are all a `Counter`. `spent` and `rested` change them.
- Temporary hit points aside, what lasts for one fight is the fight's to keep: conditions,
  concentration, death saves, and whether a recharge is ready.
"""

from rules.sheets.d20.actions import Action, Cost, Damage, Save, Step
from rules.sheets.d20.blocks import is_stat_block, read_blocks
from rules.sheets.d20.creature import Counter, Creature, Defense, merged
from rules.sheets.d20.draft import Found
from rules.sheets.d20.imports import from_fields, from_json
from rules.sheets.d20.typed import pasted
from rules.sheets.d20.written import as_text

__all__ = [
    "Action",
    "Cost",
    "Counter",
    "Creature",
    "Damage",
    "Defense",
    "Found",
    "Save",
    "Step",
    "as_text",
    "from_fields",
    "from_json",
    "is_stat_block",
    "merged",
    "pasted",
    "read_blocks",
]
