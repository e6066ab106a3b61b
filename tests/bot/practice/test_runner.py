import io

import pytest

from bot.practice import runner

PLAY = "dice: 4,5\nana: /roll dice:2d6+30\nexpect: 39\n"


@pytest.fixture
def play(tmp_path, capsys):
    def run(content):
        path = tmp_path / "scene.play"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return runner.main(str(path)), *capsys.readouterr()

    return run


def test_a_play_reads_the_same_however_it_was_saved(play):
    status, transcript, _ = play(PLAY)
    assert status == 0
    assert transcript.startswith("> dice: 4,5\n> ana: /roll dice:2d6+30\n[table] ")
    resaved = "\ufeff" + PLAY.replace("\n", " \r\n\r\n\t").replace(": ", ":\u00a0 ")
    assert play(resaved) == (0, transcript, "")


def test_a_failed_expect_exits_with_1(play):
    status, _, error = play(PLAY + "expect: 40")
    assert status == 1
    assert "line 4: expected '40'" in error


def test_a_malformed_play_exits_with_2_before_it_starts(play):
    status, transcript, error = play(PLAY + "ana rolls")
    assert (status, transcript) == (2, "")
    assert "line 4: 'ana rolls' is not a step" in error


def test_an_unreadable_play_exits_with_2(play, tmp_path, capsys):
    status, _, error = play(PLAY.encode("utf-16"))
    assert status == 2
    assert "not UTF-8" in error
    assert runner.main(str(tmp_path / "missing.play")) == 2
    assert "No such file" in capsys.readouterr().err


@pytest.mark.parametrize(("terminal", "status"), [(True, 0), (False, 2)])
def test_only_a_terminal_survives_a_typo(monkeypatch, capsys, terminal, status):
    typed = io.StringIO("ana: /rol dice:d6\n" + PLAY)
    typed.isatty = lambda: terminal
    monkeypatch.setattr("sys.stdin", typed)
    assert runner.main("-") == status
    transcript, error = capsys.readouterr()
    assert "line 1: There is no command /rol. Did you mean /roll?" in error
    assert ("> expect: 39" in transcript) == terminal


def test_practice_leaves_the_real_settings_alone(play, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UNDERCUP_DATABASE_URL", f"sqlite+aiosqlite:///{tmp_path / 'real.db'}")
    (tmp_path / ".env").write_bytes(b"\xff would not even decode")
    assert play(PLAY)[0] == 0
    assert {path.name for path in tmp_path.iterdir()} == {".env", "scene.play"}
