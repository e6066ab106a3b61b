"""The shell commands' CPU time, from start to exit."""

import asyncio
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.practice.table import PracticeTable
from tests.benchmarks.interactions import cpu_ms, lengthen_log
from tests.benchmarks.report import row, table
from tests.wire.process import UNDERCUP

PLAY = "gm: /conflict start game:freeform\n"
HOSTING = ["backup FILE", "restore FILE", "copy-db copy-FILE", "doctor"]
RUNS = [
    ("roll 2d6+3", ""),
    ("roll 10000d100", ""),
    ("roll blades 3", ""),
    ("odds 4d6kh3", ""),
    ("odds 100d100", ""),
    ("play -", PLAY + "ana: /roll dice:d20\n" * 10),
    ("play -", PLAY + "ana: /roll dice:d20\n" * 100),
]


def best(arguments, text, folder):
    times = []
    for number in range(3):
        began = cpu_ms()
        ran = subprocess.run(
            [UNDERCUP, *arguments.replace("FILE", f"{number}.db").split()],
            input=text,
            text=True,
            check=False,
            capture_output=True,
            cwd=folder,
            env={
                "PATH": os.environ["PATH"],
                "HOME": folder,
                "UNDERCUP_DATABASE_URL": f"{folder}/undercup.db",
            },
        )
        times.append(cpu_ms() - began)
        # With no token, doctor makes its other checks, stays off the network, and fails.
        assert ran.returncode == (arguments == "doctor"), ran.stdout + ran.stderr
        for replaced in Path(folder).glob("*-replaced-*"):
            replaced.unlink()
    return min(times)


async def fill(file, rows):
    async with PracticeTable.open(str(file)) as practice:
        await practice.play(PLAY + "ana: /roll dice:d20")
        await lengthen_log(practice, rows)


def main():
    table("Shell, best of 3", "CPU ms")
    with TemporaryDirectory() as folder:
        for arguments, text in RUNS:
            steps = f", {text.count(chr(10))} steps" if text else ""
            row(f"`undercup {arguments}`{steps}", best(arguments, text, folder))
    for rows, commands in ((10_000, HOSTING), (100_000, HOSTING), (1_000_000, HOSTING[:1])):
        with TemporaryDirectory() as folder:
            asyncio.run(fill(Path(folder, "undercup.db"), rows))
            for arguments in commands:
                name = arguments.split()[0]
                row(f"`undercup {name}`, {rows:,} actions", best(arguments, "", folder))
