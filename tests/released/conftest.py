import functools
import subprocess
from pathlib import Path

import pytest

from tests.released.releases import Release

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def unpack(tmp_path_factory):
    """Gives the `Release` of a commit."""

    @functools.cache
    def unpack(commit):
        if subprocess.run(["git", "cat-file", "-e", commit], cwd=ROOT, capture_output=True).returncode:
            pytest.skip(f"This copy lacks commit {commit}: run git fetch --unshallow.")
        folder = tmp_path_factory.mktemp(commit)
        archive = subprocess.check_output(["git", "archive", commit, "service", "openapi"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        return Release(folder)

    return unpack
