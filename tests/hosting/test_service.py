"""What each service manager is given and told. The managers themselves are stand-ins."""

import os
import plistlib
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from bot.cli import service
from bot.errors import HostError
from bot.settings import keep_token

MANAGERS = {"linux": "systemctl", "darwin": "launchctl", "win32": "schtasks"}


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Returns a function that reads what the managers were told."""
    programs, told = tmp_path / "bin", tmp_path / "told"
    programs.mkdir()
    for name in (*MANAGERS.values(), "loginctl"):
        (programs / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {told}\nexit ${{FAIL:-0}}\n')
        (programs / name).chmod(0o700)
    for name in list(os.environ):
        if name.startswith(("UNDERCUP_", "DISCORD_", "XDG_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return told.read_text


@pytest.mark.parametrize("platform", MANAGERS)
def test_install_status_and_remove(machine, monkeypatch, tmp_path, platform):
    manager = service._MANAGERS.get(platform, service.systemd)
    monkeypatch.setitem(service._MANAGERS, service.sys.platform, manager)
    made = manager(tmp_path)
    keep_token("a.b.c")
    assert service.service("status") == 1
    assert service.service("install") == service.service("status") == 0
    assert made.file.read_bytes() == made.definition
    assert service.service("remove") == 0
    assert not made.file.exists()
    assert machine().splitlines() == [" ".join(c) for c in (*made.start, made.status, *made.stop)]


def test_it_installs_nothing_that_could_not_start(machine, monkeypatch, tmp_path):
    with pytest.raises(HostError, match="no token"):
        service.service("install")
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    with pytest.raises(HostError, match="would not see DISCORD_TOKEN"):
        service.service("install")
    keep_token("a.b.c")
    monkeypatch.setenv("FAIL", "1")
    with pytest.raises(HostError, match="failed"):
        service.service("install")
    assert service.service("status") == 1


def test_each_definition_is_well_formed_whatever_the_folder_is_called(tmp_path):
    folder = tmp_path / "D&D <100%> night"
    assert plistlib.loads(service.launchd(folder).definition)["WorkingDirectory"] == str(folder)
    task = ElementTree.fromstring(service.task_scheduler(folder).definition)
    assert task.find(".//{*}WorkingDirectory").text == str(folder)
    (unit := tmp_path / "undercup.service").write_bytes(service.systemd(folder).definition)
    assert "<100%%> night\n" in unit.read_text()
    if shutil.which("systemd-analyze"):
        subprocess.run(["systemd-analyze", "verify", unit], check=True)
