"""`undercup service`: start the bot with the machine, and again whenever it stops."""

import getpass
import plistlib
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from platformdirs import user_config_path, user_log_path

from bot.errors import HostError
from bot.settings import ENV_FILE, load_settings, only_in_environment, token_file

Command = Sequence[str]
NAME = "undercup"
RUN = (sys.executable, "-P", "-m", "bot.cli", "run")
RESTART_SECONDS = 60
STOP_SECONDS = 30


@dataclass(frozen=True)
class Service:
    """What one system's service manager needs to be given and told."""

    file: Path
    definition: bytes
    start: Sequence[Command]
    stop: Sequence[Command]
    status: Command
    at_boot: Command | None = None
    """Without it the bot runs only while its user is logged in. It may need an administrator."""
    log: Path | None = None
    shut_out_of: Sequence[Path] = ()


def systemd(folder: Path) -> Service:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'

    unit = f"""\
[Unit]
Description=Undercup, a Discord dice and conflict bot

[Service]
WorkingDirectory={str(folder).replace("%", "%%")}
ExecStart={" ".join(map(quoted, RUN))}
Restart=always
RestartSec={RESTART_SECONDS}

[Install]
WantedBy=default.target
"""
    control = ("systemctl", "--user")
    return Service(
        file=user_config_path("systemd") / "user" / f"{NAME}.service",
        definition=unit.encode(),
        start=[(*control, "daemon-reload"), (*control, "enable", "--now", NAME)],
        stop=[(*control, "disable", "--now", NAME)],
        status=(*control, "status", "--no-pager", NAME),
        at_boot=("loginctl", "enable-linger", getpass.getuser()),
    )


def launchd(folder: Path) -> Service:
    file, log = Path.home() / "Library" / "LaunchAgents" / f"{NAME}.plist", _log()
    agent = {
        "Label": NAME,
        "ProgramArguments": RUN,
        "WorkingDirectory": str(folder),
        "KeepAlive": True,
        "ThrottleInterval": RESTART_SECONDS,
        "StandardOutPath": str(log),
        "StandardErrorPath": str(log),
    }
    domain = f"gui/{Path.home().stat().st_uid}"
    return Service(
        file=file,
        definition=plistlib.dumps(agent),
        start=[("launchctl", "bootstrap", domain, str(file))],
        stop=[("launchctl", "bootout", f"{domain}/{NAME}")],
        status=("launchctl", "print", f"{domain}/{NAME}"),
        log=log,
        shut_out_of=[Path.home() / name for name in ("Desktop", "Documents", "Downloads")],
    )


def task_scheduler(folder: Path) -> Service:
    file, log = user_config_path(NAME, appauthor=False) / "task.xml", _log()
    # A headless console shows no window. It quotes its arguments anew, so no shell can redirect.
    arguments = subprocess.list2cmdline(["--headless", *RUN, "--log", str(log)])
    # The timer restarts a bot that has stopped. A logon's own would wait for the next logon.
    task = f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <LogonTrigger><UserId>{escape(getpass.getuser())}</UserId></LogonTrigger>
    <TimeTrigger>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
      <Repetition><Interval>PT{RESTART_SECONDS // 60}M</Interval></Repetition>
    </TimeTrigger>
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions>
    <Exec>
      <Command>conhost.exe</Command>
      <Arguments>{escape(arguments)}</Arguments>
      <WorkingDirectory>{escape(str(folder))}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
"""
    named = ("/tn", NAME)
    return Service(
        file=file,
        definition=task.encode("utf-16"),
        start=[
            ("schtasks", "/create", *named, "/xml", str(file), "/f"),
            ("schtasks", "/run", *named),
        ],
        stop=[("schtasks", "/end", *named), ("schtasks", "/delete", *named, "/f")],
        status=("schtasks", "/query", *named, "/v", "/fo", "list"),
        log=log,
    )


_MANAGERS: dict[str, Callable[[Path], Service]] = {"darwin": launchd, "win32": task_scheduler}


def service(action: str) -> int:
    here = _MANAGERS.get(sys.platform, systemd)(_folder())
    if action != "install" and not here.file.exists():
        print("The service is not installed. To install it, run: undercup service install")
        return int(action == "status")
    return {"install": _install, "status": _status, "remove": _remove}[action](here)


def _folder() -> Path:
    """A downloaded folder gets moved or deleted, so the service stays in it only for its `.env`."""
    return Path.cwd() if Path(ENV_FILE).exists() else token_file().parent


def _install(service: Service) -> int:
    if load_settings().token is None:
        raise HostError("There is no token yet. Run `undercup run` once, stop it, and try again.")
    if names := only_in_environment():
        raise HostError(
            f"A service would not see {', '.join(names)}, as only this terminal has it. "
            f"Put it in {Path(ENV_FILE).resolve()}, and try again."
        )
    for shut in service.shut_out_of:
        if any(needed.is_relative_to(shut) for needed in (_folder(), Path(__file__))):
            raise HostError(
                f"This system lets no service read {shut}. "
                f"Move Undercup's folder to {Path.home()}, and try again from there."
            )
    if service.file.exists():
        _uninstall(service)
    for path in filter(None, (service.file, service.log)):
        path.parent.mkdir(parents=True, exist_ok=True)
    service.file.write_bytes(service.definition)
    try:
        for command in service.start:
            _run(command)
    except HostError:
        _uninstall(service)
        raise
    at_boot = service.at_boot and not _run(service.at_boot, must_work=False).returncode
    starts = "with the machine" if at_boot else "when you log in"
    print(f"Undercup is started, and starts {starts}. See: undercup service status")
    if service.at_boot and not at_boot:
        print(f"To start it with the machine, run: sudo {' '.join(service.at_boot)}")
    print(f"Its settings go in {_folder() / ENV_FILE}")
    return 0


def _status(service: Service) -> int:
    result = _run(service.status, must_work=False)
    print(result.stdout.strip())
    if service.log:
        print(f"The log is {service.log}")
    return int(result.returncode != 0)


def _remove(service: Service) -> int:
    _uninstall(service)
    print("The service is stopped and removed. Its data, backups and token are kept.")
    return 0


def _uninstall(service: Service) -> None:
    for command in service.stop:
        _run(command, must_work=False)  # It may not be running.
    # launchd answers before the bot has stopped, and until then would refuse to start another.
    deadline = time.monotonic() + STOP_SECONDS
    while not _run(service.status, must_work=False).returncode:
        if time.monotonic() > deadline:
            raise HostError("The service did not stop. See: undercup service status")
        time.sleep(0.2)
    service.file.unlink()


def _run(command: Command, must_work: bool = True) -> subprocess.CompletedProcess[str]:
    try:
        result = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        )
    except FileNotFoundError:
        missing = f"This machine has no {command[0]}. Have its service manager run: undercup run"
        result = subprocess.CompletedProcess(command, 127, missing)
    if must_work and result.returncode:
        raise HostError(f"`{' '.join(command)}` failed: {result.stdout.strip()}")
    return result


def _log() -> Path:
    return user_log_path(NAME, appauthor=False) / f"{NAME}.log"
