import os
import re
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.settings import Settings, load_settings, variable
from tests.hosting.helpers import PAGE, ROOT, blocks

EXAMPLE = (ROOT / ".env.example").read_text("utf-8")
VARIABLES = {variable(field): field for field in Settings.model_fields}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in VARIABLES.keys() & os.environ.keys():
        monkeypatch.delenv(name)

    def load(text="", encoding="utf-8", **environment):
        Path(".env").write_text(text, encoding)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return load


def test_by_default_nothing_listens_and_every_shard_is_served(load):
    settings = load(EXAMPLE)
    assert (settings.health_port, settings.health_host) == (None, "127.0.0.1")
    assert (settings.token, settings.shard_ids, settings.shard_count) == (None, None, None)


def test_the_page_and_the_example_file_list_every_setting():
    assert set(re.findall(r"^\| `([A-Z_]+)`", PAGE, re.MULTILINE)) == VARIABLES.keys()
    assert set(re.findall(r"([A-Z_]+)=", EXAMPLE)) == VARIABLES.keys()


@pytest.mark.parametrize("text", [*blocks("ini"), EXAMPLE.replace("# UNDERCUP_", "UNDERCUP_")])
def test_each_example_sets_what_it_names(load, text):
    named = re.findall(r"^([A-Z_]+)=.", text, re.MULTILINE)
    assert load(text).model_fields_set == {VARIABLES[name] for name in named}


@pytest.mark.parametrize("typed", ["a.b-c", " a.b-c\r\n", '"a.b-c"', "“a.b-c”", "Bot a.b-c"])
def test_a_pasted_token_is_tidied_and_wins_over_the_file(load, typed):
    assert load("DISCORD_TOKEN=old", DISCORD_TOKEN=typed).need_token() == "a.b-c"


def test_a_file_from_notepad_is_read(load):
    assert load("discord_token = a.b\r\nOTHER=1\r\n", "utf-8-sig").need_token() == "a.b"
    with pytest.raises(HostError, match="Save it again as UTF-8"):
        load("DISCORD_TOKEN=a.b", "utf-16")


@pytest.mark.parametrize("typed", ["0-2,5", "5, 0 – 2", "[0,1,2,5]", "0-2,1,5"])
def test_shards_are_numbers_and_ranges(load, typed):
    assert load(UNDERCUP_SHARD_IDS=typed, UNDERCUP_SHARD_COUNT="6").shard_ids == [0, 1, 2, 5]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("DISCORD_TOKEN=hunter2 hunter2", "DISCORD_TOKEN: a token has no spaces"),
        ("UNDERCUP_SHARD_IDS=0", "SHARD_COUNT must be set to at least 1"),
        ("UNDERCUP_SHARD_IDS=1-2\nUNDERCUP_SHARD_COUNT=2", "at least 3"),
        ("UNDERCUP_SHARD_IDS=3-1", "UNDERCUP_SHARD_IDS: write numbers"),
        ("UNDERCUP_SHARD_IDS=0-99999999999", "UNDERCUP_SHARD_IDS: write numbers"),
        ("UNDERCUP_HEALTH_PORT=http", "UNDERCUP_HEALTH_PORT: .*integer"),
        ("UNDERCUP_LOG_LEVEL=DEBUG", "UNDERCUP_LOG_LEVEL: .*'info'"),
        ("UNDERCUP_DISCORD_API=proxy:3000", "whole address"),
        ("UNDERCUP_DATABASE_URL=mysql://me:hunter2@db/x", "only SQLite and PostgreSQL"),
        ("UNDERCUP_DATABASE_URL=host=db password=hunter2", "only SQLite and PostgreSQL"),
        ("UNDERCUP_DATABASE_URL=postgres://me:x@hunter2@db/x", "as %40"),
        ("UNDERCUP_DATABASE_URL=postgres://me:hunter2", "not a database URL"),
        ("UNDERCUP_DATABASE_URL=sqlite://undercup.db", "three slashes"),
        ("UNDERCUP_DATABASE_URL=sqlite:///:memory:", "needs a file"),
    ],
)
def test_a_bad_setting_is_named_and_never_quoted(load, text, why):
    with pytest.raises(HostError, match=why) as refusal:
        load(text)
    assert "hunter2" not in str(refusal.value)
