"""Rulesets in packages, found as pip would leave them, with no installing."""

import os
import tomllib
from pathlib import Path

from stammtisch.rules.registry import GROUP
from tests.support.processes import Replica

MAU_MAU = Path(__file__).parents[2] / "examples/mau_mau"


def package(folder, name, entries, files=()):
    """A folder for PYTHONPATH. `entries` are the entry points by name, and `files` the texts by path."""
    lines = [f"[{GROUP}]", *(f"{entry} = {value}" for entry, value in entries.items())]
    info = f"{name.replace('-', '_')}-1.0.dist-info"
    about = {f"{info}/METADATA": f"Name: {name}\nVersion: 1.0\n", f"{info}/entry_points.txt": "\n".join(lines)}
    for path, text in (about | dict(files)).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return str(folder)


def with_mau_mau(folder, *others):
    """A PYTHONPATH with the example, under the entry point that it declares."""
    project = tomllib.loads((MAU_MAU / "pyproject.toml").read_text())["project"]
    found = package(folder / "site", project["name"], project["entry-points"][GROUP])
    return os.pathsep.join([found, str(MAU_MAU), *map(str, others)])


def mau_mau_replica(folder, *store_and_flags):
    return Replica(folder, *store_and_flags, PYTHONPATH=with_mau_mau(folder))
