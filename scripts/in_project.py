"""Imported first by a script that needs the product and the tests' helpers, to run it where they are."""

import sys
from importlib.util import find_spec
from pathlib import Path

from setting_up import ROOT, run_in_project

if not (find_spec("upay3food") and find_spec("pytest")):
    run_in_project(["python", str(Path(sys.argv[0]).resolve()), *sys.argv[1:]], dev=True)
sys.path.insert(0, str(ROOT / "tests"))
