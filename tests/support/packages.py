"""Rulesets in packages, found as pip would leave them, with no installing."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import requests

from stammtisch.rules.registry import GROUP
from tests.support.client import Api
from tests.support.contract import Contract
from tests.support.processes import Replica, environment

MAU_MAU = Path(__file__).parents[2] / "examples/mau_mau"
TUTORIAL = MAU_MAU.parents[1] / "docs/extending.md"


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


def variant(folder, rules="", **modules):
    """A PYTHONPATH with Mau-Mau and the game `variant`, whose class has this further source."""
    source = f"from mau_mau import *\nclass Variant(MauMau):\n    id = 'variant'\n{rules}"
    files = {f"variant/{name}.py": text for name, text in (modules | {"__init__": source}).items()}
    return with_mau_mau(folder, package(folder / "more", "my-variant", {"variant": "variant:Variant"}, files))


def run(path, *arguments, **variables):
    command, variables = [sys.executable, "-m", "stammtisch", *arguments], environment(PYTHONPATH=path, **variables)
    return subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)


def api_of(server):
    """Its replies are held to that server's own document."""
    return Api(server.url, Contract(requests.get(f"{server.url}/openapi.json", timeout=30).text))


def write_the_tutorial(folder):
    """Each block that begins with a file's name goes into that file. Returns the others, by their language."""
    others = {}
    for language, text in re.findall(r"```(\w+)\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL):
        if name := re.match(r"# (\S+)\n", text):
            (folder / name[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / name[1]).write_text(text, encoding="utf-8")
        else:
            others.setdefault(language, []).append(text)
    return others
