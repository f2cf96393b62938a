"""Processor profiles in TOML: the built-in ones, and the owner's own."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter

from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.errors import InvalidInput
from upay3food_files.toml_tables import builtin_tables, own_rows, validated

_ROWS = TypeAdapter(dict[str, ProcessorProfile], config=ConfigDict(extra="forbid"))


def profiles_from(tables: Mapping[str, object]) -> dict[str, ProcessorProfile]:
    """One profile for each table of parsed TOML."""
    return validated(_ROWS, tables)


BUILTIN_PROFILES: Mapping[str, ProcessorProfile] = profiles_from(builtin_tables("profiles.toml"))


def load_profiles(file: Path, destinations: Iterable[tuple[str, str]]) -> list[ProcessorProfile]:
    """The built-in profiles and those of `file`, which replace any of the same id.

    Each of `destinations` is a profile's id and one more origin to allow for it.
    """
    profiles = {**BUILTIN_PROFILES, **own_rows(file, profiles_from)}
    for profile_id, origin in destinations:
        if profile_id not in profiles:
            raise InvalidInput("profile.unknown", known=", ".join(profiles))
        profiles[profile_id] = profiles[profile_id].also_at(origin)
    return list(profiles.values())
