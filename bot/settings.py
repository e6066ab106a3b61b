"""What a host can configure, from the environment or a `.env` file."""

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite+aiosqlite:///{user_data_path('undercup', appauthor=False) / 'undercup.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="UNDERCUP_",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default_factory=_default_database)
    discord_api: str | None = None
    discord_gateway: str | None = None
