"""A campaign worth exporting, and reading the files back."""

import json

CAMPAIGN = """
    private #den: gm bo
    gm: /campaign create name:Ash and Salt game:freeform
    gm: /track add name:Lich hp:50
    gm: /conflict start name:The Pit
    ana: /character create name:Mira *the* Bold
    ana: /conflict join
    gm: /goal add name:Bar the gate difficulty:2
    cy: /character create name:Old Tam
    gm: /fate blaze as:Old Tam
    cy: [Last action]
    cy: {action: Holds the bridge}
    cy: [Death]
    cy: {moments: He was <b>smiling</b>.}
    ana: /goal attempt goal:Bar the gate
    gm in #den: /campaign bind
    gm in #den: /conflict start name:The Crypt
    bo in #den: /conflict join
    gm in #den: /track add name:Ghoul hp:9 init:3
    ana: /roll dice:2d6 fire damage
"""


async def export(table, who="gm"):
    await table.play(f"{who}: /campaign export\nexpect: exported")
    return json.loads(newest(table, ".json"))


def newest(table, suffix):
    return next(
        data for name, data in reversed(table.screen.files.items()) if name.endswith(suffix)
    )


def carried(exported):
    """What an import must carry over. The import itself is one more entry in the log."""
    log = [entry for entry in exported["log"] if "is imported here" not in entry["line"]]
    return exported["state"], log
