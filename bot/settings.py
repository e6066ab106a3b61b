"""What a host can configure, from the environment or a `.env` file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Self

from dotenv import dotenv_values
from platformdirs import user_config_path, user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.errors import HostError
from bot.store.urls import parse_url

ENV_FILE = ".env"
PREFIX = "UNDERCUP_"
MAX_SHARDS = 10_000
_QUOTES = "\"'“”‘’`"
PORTAL = "https://discord.com/developers/applications"
HOW_TO_GET_A_TOKEN = (
    f"Get one at {PORTAL} (your app > Bot > Reset Token), "
    "and set DISCORD_TOKEN in the environment or in .env. At a terminal, `undercup run` asks "
    "for it.\n"
    "To try the bot with no token, run: undercup practice"
)


def data_folder() -> Path:
    return user_data_path("undercup", appauthor=False)


def token_file() -> Path:
    return user_config_path("undercup", appauthor=False) / "token.env"


def bare_token(pasted: str) -> str:
    """Without what gets copied along: quotes, unseen characters, its setting's name or `Bot `."""
    seen = "".join(filter(str.isprintable, " ".join(pasted.split())))
    return re.sub(rf"(?i)^([{_QUOTES} ]|DISCORD_TOKEN ?=|Bot )+|[{_QUOTES} ]+$", "", seen)


def _default_database() -> str:
    return str(data_folder() / "undercup.db")


class Settings(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True, validate_default=True)

    token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    backups: bool = True
    shard_count: int | None = Field(default=None, ge=1, le=MAX_SHARDS)
    shard_ids: list[int] | None = None
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    log_level: Literal["info", "warning", "error"] = "info"
    discord_api: str | None = None
    discord_gateway: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _unquote(cls, given: dict[str, object]) -> dict[str, object]:
        """Docker's --env-file and Windows' `set` both leave the quotes in a value."""
        bare = {k: v.strip().strip(_QUOTES) if isinstance(v, str) else v for k, v in given.items()}
        return {name: value for name, value in bare.items() if value != ""}

    @field_validator("token", mode="before")
    @classmethod
    def _read_token(cls, text: str | None) -> str | None:
        if text and not re.fullmatch(r"[!-~]+", text := bare_token(text)):
            raise ValueError(f"a token has no spaces or special characters. {HOW_TO_GET_A_TOKEN}")
        return text

    @field_validator("database_url")
    @classmethod
    def _check_database(cls, text: str) -> str:
        parse_url(text)
        return text

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shards(cls, text: str | None) -> list[int] | None:
        if text is None:
            return None
        ids: set[int] = set()
        for part in text.strip("[]").split(","):
            span = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–—]\s*(\d{1,4})\s*)?", part)
            if not (span and (run := range(int(span[1]), int(span[2] or span[1]) + 1))):
                raise ValueError("write numbers or rising ranges, as in 0-3 or 0,2,4")
            ids.update(run)
        return sorted(ids)

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, text: str) -> str:
        return text.lower()

    @field_validator("discord_api", "discord_gateway")
    @classmethod
    def _check_address(cls, text: str | None) -> str | None:
        if text and not re.match(r"(http|ws)s?://[^/]", text):
            raise ValueError("write a whole address, starting with http:// or ws://")
        return text

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids and self.shard_ids[-1] >= (self.shard_count or 0):
            raise ValueError(
                f"{PREFIX}SHARD_IDS goes up to {self.shard_ids[-1]} and shards count from 0, so "
                f"{PREFIX}SHARD_COUNT must be set to at least {self.shard_ids[-1] + 1}"
            )
        return self

    def need_token(self) -> str:
        if self.token is None:
            raise HostError(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
        return self.token.get_secret_value()


def variable(field: str) -> str:
    return "DISCORD_TOKEN" if field == "token" else PREFIX + field.upper()


def keep_token(token: str) -> None:
    path = token_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(f"DISCORD_TOKEN={token}\n", "utf-8")


def kept_token() -> str | None:
    return _read(token_file()).get("DISCORD_TOKEN")


def _read(path: Path | str) -> Mapping[str, str | None]:
    return dotenv_values(path, encoding="utf-8-sig")


def _variables(*sources: Mapping[str, str | None]) -> dict[str, str]:
    """Names in any case. A later source wins, unless its value is blank."""
    return {name.upper(): value for source in sources for name, value in source.items() if value}


def only_in_environment() -> list[str]:
    """The settings that a process started from elsewhere would not have."""
    in_files = _variables(_read(token_file()), _read(ENV_FILE))
    names = map(variable, Settings.model_fields)
    return [name for name in names if os.environ.get(name, "") not in ("", in_files.get(name))]


def load_settings() -> Settings:
    try:
        given = _variables(_read(token_file()), _read(ENV_FILE), os.environ)
        fields = {field: given.get(variable(field), "") for field in Settings.model_fields}
        return Settings.model_validate(fields)
    except UnicodeError:
        raise HostError(f"{ENV_FILE} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise HostError(f"Could not read {ENV_FILE}: {error.strerror}.") from None
    except ValidationError as error:
        problems = (
            [*(variable(str(at)) for at in each["loc"]), each["msg"].removeprefix("Value error, ")]
            for each in error.errors()
        )
        raise HostError("\n".join(": ".join(problem) for problem in problems)) from None
