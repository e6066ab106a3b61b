"""For each game: the GM's set-up, then a cycle of everyday moves that each change the board."""


def freeform(players):
    setup = [("track add", {"name": "Imp", "hp": "900", "init": "+2", "count": 4})]
    changes = ["-2d6+3", "+3d6", "-7", "=500"]
    return setup, [("track hp", {"who": "Imp 1", "change": change}) for change in changes]


TURNS = {"freeform": freeform}
