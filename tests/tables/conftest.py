import pytest

from bot.app import Undercup


class SeededBot(Undercup):
    """Rolls the same dice at the same moment of any run."""

    def __init__(self, settings, *, make_dice, clock):
        super().__init__(settings, make_dice=lambda _: make_dice(b"%d" % clock()), clock=clock)


@pytest.fixture
def bot_type(tmp_path):
    (tmp_path / "junk.json").write_text("{}")
    return SeededBot
