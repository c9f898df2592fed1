"""Finds a Redis or Valkey server program, and fetches one where the machine has none."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from stammtisch.settings import CannotStart


def find_server() -> str:
    """The path of a server of version 7 or later. Fetching needs no root and starts no system service."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "stammtisch"
    tools = filter(shutil.which, ("micromamba", "mamba", "conda", "apt-get"))
    while not (program := _installed(cache)):
        if not (tool := next(tools, None)):
            line = "brew install redis" if sys.platform == "darwin" else "sudo apt-get install redis-server"
            raise CannotStart(f"Redis 7 or Valkey is needed. Set REDIS_URL, or install it with:\n    {line}")
        source, fetch = ("Debian's", _from_debian) if tool == "apt-get" else ("conda-forge's", _from_conda_forge)
        print(f"No Redis 7 on PATH: fetching {source} build with {tool}, into {cache}.", file=sys.stderr)
        try:
            fetch(tool, cache)
        except (subprocess.CalledProcessError, OSError) as error:
            print(f"That failed: {getattr(error, 'stderr', None) or error}", file=sys.stderr)
    return program


def _installed(cache: Path) -> str | None:
    for folder in (None, cache / "conda" / "bin", cache / "debian"):
        for program in filter(None, (shutil.which(name, path=folder) for name in ("redis-server", "valkey-server"))):
            version = re.search(r"v=(\d+)", subprocess.getoutput(shlex.join([program, "--version"])))
            if version and int(version[1]) >= 7:
                return program
    return None


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def _from_conda_forge(tool: str, cache: Path) -> None:
    shutil.rmtree(cache / "conda", ignore_errors=True)  # what an interrupted fetch left
    _run(tool, "create", "-y", "-p", cache / "conda", "--override-channels", "-c", "conda-forge", "redis-server")


def _from_debian(tool: str, cache: Path) -> None:
    """Unpack the packages into the cache. Installing them would start a Redis that every local user can reach."""
    root = cache / "debian" / "root"
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("lists/partial", "archives/partial"):
            Path(scratch, folder).mkdir(parents=True)
        apt = [tool, "-y", f"-oDir::State::lists={scratch}/lists", f"-oDir::Cache={scratch}", "-oDebug::NoLocking=1"]
        _run(*apt, "update")
        _run(*apt, "--download-only", "--no-install-recommends", "reinstall", "redis-server", "redis-tools")
        for package in Path(scratch, "archives").glob("*.deb"):
            _run("dpkg-deb", "--extract", package, root)
    libraries = shlex.quote(os.pathsep.join({str(library.parent) for library in root.rglob("lib*.so*")}))
    for name in ("redis-check-aof", "redis-server"):
        launcher, program = root.with_name(name), shlex.quote(f"{root}/usr/bin/{name}")
        launcher.write_text(f'#!/bin/sh\nLD_LIBRARY_PATH={libraries} exec {program} "$@"\n')
        launcher.chmod(0o755)
