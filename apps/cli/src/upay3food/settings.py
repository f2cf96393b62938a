"""Settings: `UPAY3FOOD_*` in the environment, then `settings.toml` in the data folder, then defaults."""

import os
from pathlib import Path

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from upay3food.home import default_home, stored_secret
from upay3food_domain.errors import InvalidInput
from upay3food_files.toml_file import read_toml
from upay3food_messages.field_errors import problem_in

SETTINGS_FILE = "settings.toml"
_OWNER_SETTINGS = ("relay_owner_key", "relay_notify")


class Settings(BaseSettings):
    """The user's settings, and the data folder that they belong to."""

    model_config = SettingsConfigDict(
        env_prefix="UPAY3FOOD_",
        env_ignore_empty=True,
        frozen=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    database_url: SecretStr | None = None
    comparison_days: int = Field(default=7, ge=1, le=3650)
    menu_hours: int = Field(default=24, ge=1, le=87600)
    placeholder: SecretStr | None = None
    relay_api_key: SecretStr | None = None
    relay_owner_key: SecretStr | None = None
    relay_notify: SecretStr | None = None
    ledger_secret: SecretStr | None = None

    _home: Path

    @property
    def home(self) -> Path:
        return self._home

    def storage_url(self) -> str:
        if self.database_url is not None:
            return self.database_url.get_secret_value()
        return sqlite_url(self.home / "upay3food.sqlite3")

    def agents_key(self) -> str:
        return _required(self.relay_api_key, "RELAY_API_KEY")

    def agent_environment(self) -> dict[str, str]:
        """The variables that give an agent's process these settings, without the owner's secrets."""
        names = [f"UPAY3FOOD_{name.upper()}" for name in Settings.model_fields if name not in _OWNER_SETTINGS]
        variables = {
            name.upper(): value for name, value in os.environ.items() if name.upper() in names and value
        }
        # That process may start in another folder, so a relative path is made absolute.
        scheme, _, file = (revealed(self.database_url) or "").partition(":///")
        if scheme.startswith("sqlite") and file and not Path(file).is_absolute():
            variables["UPAY3FOOD_DATABASE_URL"] = f"{sqlite_url(Path.cwd())}/{file}"
        return {**variables, "UPAY3FOOD_HOME": str(self.home)}

    def usual_placeholder(self) -> str:
        return _required(self.placeholder, "PLACEHOLDER")

    def ledger_key(self) -> bytes:
        if self.ledger_secret is not None:
            return self.ledger_secret.get_secret_value().encode()
        return stored_secret(self.home / "ledger-secret").encode()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The file's values arrive as arguments, and the environment outranks them.
        return env_settings, init_settings


def sqlite_url(path: Path) -> str:
    return "sqlite:///" + str(path).replace("%", "%25").replace("?", "%3F")


def load_settings(home: Path | None = None) -> Settings:
    home = home or default_home()
    file = home / SETTINGS_FILE
    written = read_toml(file)
    if unknown := sorted(written.keys() - Settings.model_fields.keys()):
        known = ", ".join(Settings.model_fields)
        raise InvalidInput("settings.unknown", file=file, name=unknown[0], known=known)
    try:
        settings = Settings(**written)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        raise InvalidInput(
            "settings.invalid",
            name=name,
            problem=problem_in(first),
            variable=f"UPAY3FOOD_{name.upper()}",
            file=file,
        ) from None
    settings._home = home
    return settings


def default_settings(home: Path) -> Settings:
    """The default settings. The environment and the file are ignored."""
    settings = Settings.model_construct()
    settings._home = home
    return settings


def revealed(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None


def _required(secret: SecretStr | None, name: str) -> str:
    if secret is None:
        raise InvalidInput("settings.not_set", variable=f"UPAY3FOOD_{name}")
    return secret.get_secret_value()
