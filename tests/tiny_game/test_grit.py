import subprocess
import sys
from pathlib import Path

PLAY = """
    gm: /conflict start game:grit
    gm: /grit foe name:Goat
    gm: /goal add name:Reach the hay difficulty:1
    dice: 5
    ana: /grit shove target:goat say:Heave!
    expect: ana shoves Goat
    expect: Goat · grit 1
    gm: /undo
    gm: [Undo]
    expect: Goat · grit 2
    restart
    ana: [My turn]
    dice: 2
    ana: [Shove Goat]
    expect: ana misses Goat
    dice: 6,6,8,8,1
    gm: /grit shove target:ana as:Goat
    gm: /grit shove target:ana as:Goat
    ana: [Leave It To Fate]
    expect: ana · grit 1
    gm: /conflict close
    gm: [Close]
    expect: Critical
    gm: /campaign export
    gm in Elsewhere#hall: /campaign import file:*.json
"""


def test_a_new_game_gets_the_board_undo_goals_fate_and_export_with_no_shared_code_touched():
    # In a process of its own, as a game stays registered for good.
    run = subprocess.run(
        [sys.executable, "-m", "tests.tiny_game"],
        cwd=Path(__file__).parents[2],
        input=PLAY,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
    assert "Grit is imported here" in run.stdout
