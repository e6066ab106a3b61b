"""The shell commands, from start to exit."""

import os
import subprocess
import time
from tempfile import TemporaryDirectory

from tests.benchmarks.report import row, table
from tests.wire.process import UNDERCUP

PLAY = "gm: /conflict start game:freeform\n"
RUNS = [
    ("roll 2d6+3", ""),
    ("roll 10000d100", ""),
    ("odds 4d6kh3", ""),
    ("odds 100d100", ""),
    ("play -", PLAY + "ana: /roll dice:d20\n" * 10),
    ("play -", PLAY + "ana: /roll dice:d20\n" * 100),
]


def seconds(arguments, text, folder):
    began = time.perf_counter()
    subprocess.run(
        [UNDERCUP, *arguments.split()],
        input=text,
        text=True,
        check=True,
        capture_output=True,
        cwd=folder,
        env={"PATH": os.environ["PATH"]},
    )
    return time.perf_counter() - began


def main():
    table("Shell, best of 5", "ms")
    with TemporaryDirectory() as folder:
        for arguments, text in RUNS:
            steps = f", {text.count(chr(10))} steps" if text else ""
            best = min(seconds(arguments, text, folder) for _ in range(5))
            row(f"`undercup {arguments}`{steps}", best * 1000)
