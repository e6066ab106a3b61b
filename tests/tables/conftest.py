import pytest

from bot.app import Undercup
from bot.dispatch import commit
from rules.engine.play import Play
from tests.tables.waits import vanished


class SeededBot(Undercup):
    """Rolls the same dice at the same moment of any run."""

    def __init__(self, settings, *, make_dice, clock):
        super().__init__(settings, make_dice=lambda _: make_dice(b"%d" % clock()), clock=clock)


@pytest.fixture
def bot_type(tmp_path):
    (tmp_path / "junk.json").write_text("{}")
    return SeededBot


@pytest.fixture(autouse=True)
def no_wait_vanishes(monkeypatch):
    """A move that breaks this is an error in the bot, which fails its step."""
    run = commit.run

    def checked(move, *rest):
        answered = set()

        def watched(play):
            play.prompt = lambda id, kind: answered.add(id) or Play.prompt(play, id, kind)
            return move(play)

        step = run(watched, *rest)
        assert not vanished(step, answered)
        return step

    monkeypatch.setattr(commit, "run", checked)
