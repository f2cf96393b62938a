"""The `upay3food` command, run as a user runs it."""

import contextlib
import json
import logging
import os
import signal
import subprocess
import sys
from importlib import import_module
from unittest import mock

import pytest
from click.testing import CliRunner

from upay3food.main import main
from upay3food.output import console

COMMAND = [sys.executable, "-m", "upay3food"]
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def upay3food(*arguments, env=None, input=None):
    """Run to the end in this process, which saves a second a call. What would be a traceback is raised."""
    argv = ["upay3food", *map(str, arguments)]
    if env and "LANG" in env:
        # Help is worded on import, and later tests expect it in English.
        import_module(f"upay3food.commands.{arguments[0]}")
    with _as_a_new_process(argv), CliRunner().isolation(input, env) as (stdout, stderr, _):
        with pytest.raises(SystemExit) as ending:
            main()
        sys.stdout.flush()
        sys.stderr.flush()
        printed = [stream.getvalue().decode().replace(os.linesep, "\n") for stream in (stdout, stderr)]
    return subprocess.CompletedProcess(argv, ending.value.code, *printed)


@contextlib.contextmanager
def _as_a_new_process(argv):
    """Logs reach standard error and not pytest, and what a command sets for its whole process is undone."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ))
        stack.enter_context(mock.patch.object(sys, "argv", argv))
        stack.enter_context(mock.patch.object(logging, "lastResort", logging.lastResort))
        for log in map(logging.getLogger, ("", "upay3food", "upay3food.paying", "upay3food.relay")):
            stack.enter_context(mock.patch.object(log, "handlers", []))
            stack.callback(log.setLevel, log.level)
        for number in _SIGNALS:
            stack.callback(signal.signal, number, signal.getsignal(number))
        console.cache_clear()
        stack.callback(console.cache_clear)
        yield


def upay3food_process(*arguments, env=None, input=None):
    """The same in a process of its own. Whatever happens, a user must not see a traceback."""
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env={**os.environ, **(env or {})},
        input=input or "",
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def words(result):
    """What a person reads, whatever the width that it was wrapped to."""
    return " ".join(result.stdout.split())


def refusal(result):
    """The one line that bad usage or unreadable input ends with."""
    assert (result.returncode, result.stdout) == (2, ""), result.stdout + result.stderr
    [line] = result.stderr.splitlines()
    return line
