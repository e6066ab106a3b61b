"""Run a play and shoot its channel as a phone shows it: python -m tests.screenshot PLAY OUT.png

The default is both themes, as OUT.png and OUT-light.png. A greater --height shows more of the play.
"""

import argparse
import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import Browser, BrowserType, Page

from bot.practice.errors import PlayError
from bot.practice.page import DmMirror
from bot.practice.preview import draw_dice
from bot.practice.steps import Expect, read_play
from bot.practice.table import PracticeTable

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
THEMES = {"dark": "", "light": Path(__file__).with_name("light_theme.css").read_text("utf-8")}


async def shoot(play, out, viewer, width, height, theme, board):
    async with PracticeTable.open(folder=play.parent) as table:
        table.env.backend.subscribers.append(DmMirror(table))
        await draw_dice(table)
        for line in read_play(play.read_text("utf-8-sig")):
            if not isinstance(line.step, Expect):  # They are written for dice as text.
                await table.step(line)
        viewers = [table.world.member(viewer)]
        pinned = [message.id for message in table.messages() if message.pinned]
        view = {"mode": "surface", "target": pinned[-1]} if board else {"mode": "viewport"}
        async with table.env.preview(table.world.main, viewers=viewers, layout="channel") as page:
            for name in [theme] if theme else THEMES:
                path = out if theme or name == "dark" else out.with_stem(f"{out.stem}-{name}")
                # simcord's page has only a dark theme.
                styled = partialmethod(Page.screenshot, style=THEMES[name])
                with patch.object(Page, "screenshot", styled):
                    await page.screenshot(
                        path, viewport=(width, height), allow_incomplete=True, **view
                    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.screenshot")
    parser.add_argument("play", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--viewer", default="gm")
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--height", type=int, default=844)
    parser.add_argument("--theme", choices=THEMES)
    parser.add_argument("--board", action="store_true", help="shoot only the pinned board")
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not browser:
        sys.exit(f"None of {', '.join(BROWSERS)} is on the PATH.")
    # simcord asks for Playwright's own download of Chromium.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=browser)
    Browser.new_context = partialmethod(Browser.new_context, bypass_csp=True)
    try:
        asyncio.run(shoot(**vars(parser.parse_args())))
    except PlayError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
