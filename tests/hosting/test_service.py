"""What each service manager is given and told. The managers themselves are stand-ins."""

import os
import plistlib
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from bot.cli import service
from bot.errors import HostError
from bot.settings import keep_token, token_file

MANAGERS = {"linux": "systemctl", "darwin": "launchctl", "win32": "schtasks"}
# As launchd does, it goes on showing a job for a moment after stopping it, and refuses a second.
STAND_IN = """#!/bin/sh
name=${0##*/}
echo $name "$@" >> ~/told
[ "$FAIL" != $name ] || exit 1
read state < ~/state
case " $* " in
*" enable "* | *" bootstrap "* | *" /create "*) [ $state = gone ] && echo running > ~/state ;;
*" disable "* | *" bootout "* | *" /delete "*) echo stopping > ~/state ;;
*" status "* | *" print "* | *" /query "*)
    [ $state != stopping ] || echo gone > ~/state
    [ $state != gone ] ;;
esac
"""


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Returns a function that reads what the managers were told."""
    programs, told = tmp_path / "bin", tmp_path / "told"
    programs.mkdir()
    (tmp_path / "state").write_text("gone\n")
    for name in (*MANAGERS.values(), "loginctl"):
        (programs / name).write_text(STAND_IN)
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
    made = manager(token_file().parent)
    keep_token("a.b.c")
    assert service.service("status") == 1
    assert service.service("install") == service.service("status") == 0
    assert made.file.read_bytes() == made.definition
    assert service.service("remove") == 0
    assert not made.file.exists()
    commands = (*made.start, made.at_boot, made.status, *made.stop, made.status, made.status)
    assert machine().splitlines() == [" ".join(command) for command in commands if command]
    assert service.service("install") == service.service("install") == 0


def test_it_stays_in_this_folder_only_for_its_settings(machine, tmp_path):
    keep_token("a.b.c")
    for folder in (token_file().parent, tmp_path):
        service.service("install")
        assert f"WorkingDirectory={folder}\n" in service.systemd(folder).file.read_text()
        (tmp_path / ".env").touch()


def test_launchd_is_not_given_a_folder_that_it_cannot_read(machine, monkeypatch, tmp_path):
    monkeypatch.setitem(service._MANAGERS, service.sys.platform, service.launchd)
    (folder := tmp_path / "Downloads" / "undercup").mkdir(parents=True)
    monkeypatch.chdir(folder)
    keep_token("a.b.c")
    assert service.service("install") == 0
    (folder / ".env").touch()
    with pytest.raises(HostError, match=r"no service read .*Downloads"):
        service.service("install")


def test_without_the_right_to_linger_it_starts_at_login(machine, monkeypatch, capsys):
    keep_token("a.b.c")
    monkeypatch.setenv("FAIL", "loginctl")
    assert service.service("install") == service.service("status") == 0
    said = capsys.readouterr().out
    assert "starts when you log in" in said
    assert "sudo loginctl enable-linger" in said


def test_a_task_needs_no_shell_and_no_new_logon(machine, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "Tom & Jen"))
    made = service.task_scheduler(tmp_path)
    task = ElementTree.fromstring(made.definition)
    words = shlex.split(task.find(".//{*}Arguments").text)
    assert words == ["--headless", *service.RUN, "--log", str(made.log)]
    assert task.find(".//{*}TimeTrigger/{*}Repetition/{*}Interval").text == "PT1M"


async def test_the_log_file_gets_even_a_refusal_to_start(shell, tmp_path):
    log = tmp_path / "undercup.log"
    assert await shell("run", "--log", log, DISCORD_TOKEN="not.the.token") == (2, "")
    assert "The database is" in log.read_text()
    assert "Discord refused DISCORD_TOKEN" in log.read_text()
    status, said = await shell("run", "--log", tmp_path)
    assert (status, "Could not write to" in said) == (2, True)


def test_it_installs_nothing_that_could_not_start(machine, monkeypatch, tmp_path, capsys):
    with pytest.raises(HostError, match="no token"):
        service.service("install")
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    with pytest.raises(HostError, match="would not see DISCORD_TOKEN"):
        service.service("install")
    keep_token("a.b.c")
    monkeypatch.setenv("FAIL", "systemctl")
    with pytest.raises(HostError, match="failed"):
        service.service("install")
    assert "disable --now" in machine()
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(HostError, match="has no systemctl"):
        service.service("install")
    assert service.service("status") == 1
    assert "not installed" in capsys.readouterr().out


def test_each_definition_is_well_formed_whatever_the_folder_is_called(tmp_path):
    folder = tmp_path / "D&D <100%> night"
    assert plistlib.loads(service.launchd(folder).definition)["WorkingDirectory"] == str(folder)
    task = ElementTree.fromstring(service.task_scheduler(folder).definition)
    assert task.find(".//{*}WorkingDirectory").text == str(folder)
    (unit := tmp_path / "undercup.service").write_bytes(service.systemd(folder).definition)
    assert "<100%%> night\n" in unit.read_text()
    if shutil.which("systemd-analyze"):
        subprocess.run(["systemd-analyze", "verify", unit], check=True)
