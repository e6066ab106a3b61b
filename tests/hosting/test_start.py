"""`start.sh` on a machine with no uv. What it would download is a stand-in."""

import shutil
import subprocess

import pytest

from tests.hosting.helpers import ROOT

INSTALLER = """\
mkdir -p ~/.local/bin && cd ~/.local/bin
printf '#!/bin/sh\\n[ $2 != dir ] || echo ~/.local/bin' > uv
printf '#!/bin/sh\\necho undercup "$@"' > undercup
chmod +x uv undercup
"""


def start(home, fetcher, answer):
    programs = home / "bin"
    programs.mkdir()
    for name in ("sh", "dirname", "cat", "mkdir", "chmod"):
        (programs / name).symlink_to(shutil.which(name))
    (home / "installer").write_text(INSTALLER)
    (programs / fetcher).write_text(f"#!/bin/sh\n{answer}")
    (programs / fetcher).chmod(0o700)
    environment = {"HOME": str(home), "PATH": str(programs)}
    command = ["sh", shutil.copy(ROOT / "start.sh", home)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("fetcher", ["curl", "wget"])
def test_it_fetches_uv_with_what_is_there_and_says_what_to_type(tmp_path, fetcher):
    started = start(tmp_path, fetcher, "cat ~/installer")
    assert started.stdout == "undercup run\n"
    assert 'type "sh start.sh" in its place' in started.stderr


def test_it_runs_nothing_of_a_broken_download(tmp_path):
    assert start(tmp_path, "curl", "cat ~/installer; exit 18").returncode == 18
    assert not (tmp_path / ".local").exists()


def test_the_windows_script_keeps_its_line_endings_and_its_own_modules():
    lines = (ROOT / "start.cmd").read_bytes().decode("ascii").split("\r\n")
    assert not any("\n" in line for line in lines)
    assert "powershell" in lines[lines.index('set "PSModulePath="') + 1]
