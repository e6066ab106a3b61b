import subprocess
import sys

LATECOMERS = """
import rules.games
from rules.model import Variant

known = set(Variant.kinds)
from bot.app import all_cogs

all_cogs()
print(len(known) > 50, *Variant.kinds.keys() - known)
"""


def test_the_games_bring_every_stored_kind():
    """`doctor`, and the process that reads an import, load documents with none of the cogs."""
    ran = subprocess.run(
        [sys.executable, "-c", LATECOMERS], capture_output=True, text=True, check=True
    )
    assert ran.stdout.split() == ["True"]
