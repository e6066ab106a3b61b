"""Run a play and shoot its channel: python -m tests.screenshot PLAY OUT.png"""

import argparse
import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path

from playwright.async_api import BrowserType

from bot.practice.errors import PlayError
from bot.practice.page import DmMirror
from bot.practice.preview import draw_dice
from bot.practice.steps import Expect, read_play
from bot.practice.table import PracticeTable

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


async def shoot(play, out, viewer, width, height):
    async with PracticeTable.open(folder=play.parent) as table:
        table.env.backend.subscribers.append(DmMirror(table))
        await draw_dice(table)
        for line in read_play(play.read_text("utf-8-sig")):
            if not isinstance(line.step, Expect):  # They are written for dice as text.
                await table.step(line)
        viewers = [table.world.member(viewer)]
        async with table.env.preview(table.world.main, viewers=viewers, layout="channel") as page:
            await page.screenshot(
                out, mode="viewport", viewport=(width, height), allow_incomplete=True
            )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.screenshot")
    parser.add_argument("play", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--viewer", default="gm")
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--height", type=int, default=844)
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not browser:
        sys.exit(f"None of {', '.join(BROWSERS)} is on the PATH.")
    # simcord asks for Playwright's own download of Chromium.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=browser)
    try:
        asyncio.run(shoot(**vars(parser.parse_args())))
    except PlayError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
