"""Settings, from the environment or a `.env` file in the working directory."""

import codecs
from pathlib import Path

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")


class CannotStart(Exception):
    """Something that the host must put right. Its two lines are the cause and the cure."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(f"{cause}\n{cure}")


class Config(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True)

    discord_token: SecretStr = SecretStr("")
    doorcard_database: Path = Path("doorcard.db")
    doorcard_pace: float = Field(default=1, ge=0, le=10)

    @field_validator("discord_token")
    @classmethod
    def _as_discord_wants_it(cls, token: SecretStr) -> SecretStr:
        return SecretStr(token.get_secret_value().strip().removeprefix("Bot ").strip())

    @field_validator("doorcard_database")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()


def load_config() -> Config:
    try:
        start = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
        return Config(_env_file=ENV_FILE, _env_file_encoding=encoding_of(start))
    except ValidationError as error:
        problem = error.errors()[0]
        raise CannotStart(
            f"{str(problem['loc'][0]).upper()} cannot be {problem['input']!r}: {problem['msg']}.",
            "Correct it in .env or the environment, or remove it to get the default.",
        ) from None
    except (OSError, UnicodeError) as error:
        raise CannotStart(
            f"Cannot read .env: {error}.", "Check that you may read it, and save it as UTF-8."
        ) from None


def encoding_of(data: bytes) -> str:
    """Allow for Windows, whose editors and shell write a byte-order mark."""
    return "utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
