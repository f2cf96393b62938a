"""The default values of keys under HKEY_CURRENT_USER, where Windows browsers look for hosts."""

from importlib import import_module
from typing import Any, Protocol


class Registry(Protocol):
    def read(self, key: str) -> str | None: ...

    def write(self, key: str, value: str) -> None: ...

    def delete(self, key: str) -> None: ...


class UserRegistry:
    def read(self, key: str) -> str | None:
        winreg = _winreg()
        try:
            return str(winreg.QueryValue(winreg.HKEY_CURRENT_USER, key))
        except FileNotFoundError:
            return None

    def write(self, key: str, value: str) -> None:
        winreg = _winreg()
        winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)

    def delete(self, key: str) -> None:
        winreg = _winreg()
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)


def _winreg() -> Any:
    """The module exists on Windows alone."""
    return import_module("winreg")
