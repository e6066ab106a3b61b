"""Installed away from the checkout, in each way that the docs offer, it migrates and plays."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.hosting.helpers import ROOT, cover_a_roll, free_port, reveal
from tests.wire.process import UNDERCUP, BotProcess

pytestmark = pytest.mark.install

COMPILED = {po.relative_to(ROOT).with_suffix(".mo").as_posix() for po in ROOT.glob("bot/**/*.po")}


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def install(what, folder):
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    run("env/bin/pip", "install", "--constraint", ROOT / "constraints.txt", what, cwd=folder)
    return folder / "env/bin/undercup"


async def check_it_plays(discord, folder, command, **settings):
    async with BotProcess(discord, folder, command, **settings) as bot:
        await bot.start()
        assert await cover_a_roll(discord) == await reveal(discord)
        assert await bot.stop() == 0
        assert "Migrated the database" in bot.output


@pytest.fixture
def source(tmp_path):
    """A copy of what .dockerignore lets through, which has to be enough to build from."""
    folder = tmp_path / "src"
    folder.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    return folder


async def test_from_a_wheel_with_the_default_database(discord, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    [wheel] = tmp_path.glob("undercup-*.whl")
    with ZipFile(wheel) as packed:
        assert set(packed.namelist()) >= COMPILED
    undercup = install(wheel, tmp_path)
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": None, "UNDERCUP_DATABASE_URL": None}
    await check_it_plays(discord, tmp_path, (undercup, "run"), **home)
    assert len(list(tmp_path.glob("**/undercup/undercup.db"))) == 1
    practice = subprocess.run([undercup, "practice"], cwd=tmp_path, capture_output=True, text=True)
    assert "needs the practice extra" in practice.stderr


async def test_from_a_git_url(discord, tmp_path):
    undercup = install(f"git+{ROOT.as_uri()}", tmp_path)
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    assert all((packages / name).exists() for name in COMPILED)
    await check_it_plays(discord, tmp_path, (undercup, "run"))


async def test_by_the_steps_of_the_dockerfile(discord, tmp_path, source):
    """Not a build: the paths are moved into a folder, and no user is made."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    text = re.sub(r"/(opt/undercup|data)\b", rf"{tmp_path}/\1", text)
    build, image = (
        dict(re.findall(r"^([A-Z]+) (.*)", stage, re.MULTILINE))
        for stage in text.split("\nFROM ")[1:]
    )
    run("sh", "-c", build["RUN"].replace("python", shlex.quote(sys.executable), 1), cwd=source)
    shutil.rmtree(source)

    environment = dict(pair.split("=") for pair in shlex.split(image["ENV"]))
    environment["PATH"] = os.path.expandvars(environment["PATH"])
    command = json.loads(image["ENTRYPOINT"]) + json.loads(image["CMD"])
    data = tmp_path / "data"
    data.mkdir()
    assert image["WORKDIR"] == image["VOLUME"] == str(data)
    assert f"--uid {image['USER']} " in image["RUN"]
    await check_it_plays(discord, data, command, **environment)
    assert (data / "undercup.db").exists()


async def test_by_the_line_in_the_readme(discord, tmp_path, source):
    """With uv already there. Windows has a script of its own, with the same install."""
    install = re.compile(r"--reinstall-package [^\r\n]*\]")
    [unix], [windows] = (install.findall((ROOT / f"start.{x}").read_text()) for x in ("sh", "cmd"))
    assert windows.replace('"', "'") == unix
    assert "sh start.sh" in (ROOT / "README.md").read_text("utf-8")
    shutil.copy(ROOT / "start.sh", source)
    environment = {
        "PATH": os.pathsep.join([str(UNDERCUP.parent), os.environ["PATH"]]),
        "PYTHONPATH": "",
        "UV_TOOL_DIR": str(tmp_path / "tools"),
        "UV_TOOL_BIN_DIR": str(tmp_path / "bin"),
    }

    def about(*program):
        command = [*program, "--help"]
        return subprocess.check_output(command, env=os.environ | environment, text=True)

    assert "A Discord dice" in about("sh", source / "start.sh")
    program = source / "bot/cli/__init__.py"
    program.write_text(program.read_text().replace("A Discord dice", "An upgraded"))
    moved = source.rename(tmp_path / "moved & spaced")
    assert "A Discord dice" in about("sh", moved / "start.sh")
    no_index = {"https_proxy": f"http://127.0.0.1:{free_port()}"}
    await check_it_plays(discord, tmp_path, ("sh", moved / "start.sh"), **environment, **no_index)
    shutil.rmtree(moved)
    assert "An upgraded" in about(tmp_path / "bin/undercup")
