"""The `upay3food` command, run as a user runs it."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "upay3food"]


def upay3food(*arguments, env=None, input=None):
    """Run to the end. Whatever happens, a user must not see a traceback."""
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
