"""Settings, from the environment or `.env`."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from domain.encodings import best_reading
from domain.errors import UserError

_PREFIX = "WHOWORKED_"
ENV_FILE = f"{_PREFIX}ENV_FILE"


def _split(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _split_paths(value: Any) -> Any:
    return _split(value.replace(os.pathsep, ",")) if isinstance(value, str) else value


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "whoworked"


def _server_url(text: str) -> str:
    """Returns the address of a forge's web pages, even if that of its API was given."""
    url = re.sub(r"/api(?:/v[13]|/graphql)?$", "", text.rstrip("/"))
    if not (found := re.fullmatch(r"(https?://[\w.\[\]:-]+)(/[^\s?#@]*)?", url, re.I | re.A)):
        raise ValueError("it is an address such as https://git.example.com, with no user or password")
    origin = re.sub(r"//(?:api|www)\.(?=github\.com$|[\w-]+\.ghe\.com$)", "//", found[1].lower())
    return origin + (found[2] or "")


def _token(secret: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", text := secret.get_secret_value().strip()):
        raise ValueError("it holds a space, or a character that no token has")
    return SecretStr(text)


_ServerUrl = Annotated[str, AfterValidator(_server_url)]
_Token = Annotated[SecretStr, AfterValidator(_token)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    bot_token: SecretStr | None = Field(None, validation_alias="SLACK_BOT_TOKEN")
    app_token: SecretStr | None = Field(None, validation_alias="SLACK_APP_TOKEN")
    signing_secret: SecretStr | None = Field(None, validation_alias="SLACK_SIGNING_SECRET")
    data_dir: Path = Field(default_factory=_default_data_dir)
    database_url: SecretStr | None = None
    admins: Annotated[list[str], NoDecode, BeforeValidator(_split)] = []
    slack_api_url: str = Field("https://slack.com/api/", pattern=r"^https?://")
    host: str = "127.0.0.1"
    port: int = Field(3000, ge=0, le=65535)
    api_requests_per_minute: int = Field(120, ge=1)
    answer_processes: int = Field(1, ge=1, le=64)
    timezone: str = "UTC"
    source_roots: Annotated[list[Path], NoDecode, BeforeValidator(_split_paths)] = []
    git_hosts: Annotated[list[str], NoDecode, BeforeValidator(_split)] = []
    git_timeout: int = Field(1800, ge=1)
    refresh_hours: float = Field(24, gt=0, le=24 * 366)
    index_source: bool = True
    llm_url: str | None = Field(None, pattern=r"^https?://[^/@\s]+(?:/\S*)?$")
    llm_model: str | None = None
    llm_key: SecretStr | None = None
    llm_daily_budget: int = Field(200, ge=0)
    github_url: _ServerUrl = "https://github.com"
    github_token: _Token | None = None
    github_app_id: str | None = None
    github_app_key_file: Path | None = None
    github_client_id: str = ""
    gitea_url: _ServerUrl | None = None
    gitea_token: _Token | None = None
    forge_refresh_minutes: float = Field(15, gt=0, le=12 * 60)
    private_repos: Annotated[Literal["readers", "everyone"], BeforeValidator(str.lower)] = "readers"
    allow_guests: bool = False
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError("it is not a time zone such as Europe/Oslo") from None
        return name

    @field_validator("admins")
    @classmethod
    def _member_ids(cls, ids: list[str]) -> list[str]:
        if not all(re.fullmatch(r"[UW][A-Z0-9_]+", id_) for id_ in ids):
            raise ValueError("it takes Slack member ids such as U012AB3CD, with commas between them")
        return ids

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().absolute()

    @property
    def wants_slack(self) -> bool:
        return bool(self.bot_token or self.app_token or self.signing_secret)

    @property
    def store_url(self) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return sqlite_url(self.data_dir / "whoworked.db")

    @property
    def secrets(self) -> list[str]:
        of_slack = (self.bot_token, self.app_token, self.signing_secret)
        others = (self.llm_key, self.github_token, self.gitea_token)
        return [each.get_secret_value() for each in (*of_slack, *others) if each]


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{quote(str(path.absolute()))}"


def load_settings() -> Settings:
    file = Path(os.environ.get(ENV_FILE) or ".env")
    try:
        return Settings(**_dot_env(file))
    except ValidationError as error:
        first = error.errors()[0]
        cause = str(first.get("ctx", {}).get("error", first["msg"]))
        raise UserError(
            f"{_PREFIX}{str(first['loc'][0]).upper()} is not valid: {cause[0].lower()}{cause[1:]}."
        ) from None
    except OSError as error:
        raise UserError(f"{file} cannot be read: {error.strerror}.") from None


def _dot_env(file: Path) -> dict[str, Any]:
    """Returns the arguments that make `Settings` read the file, in whichever encoding it was saved."""
    if not os.environ.get(ENV_FILE) and not file.is_file():
        return {}
    match = best_reading(file.read_bytes())
    if match is None:
        raise UserError(f"{file} cannot be read: it is not text.")
    return {"_env_file": file, "_env_file_encoding": match.encoding}
