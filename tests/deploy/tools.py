"""The programs that `make test-k8s` fetches."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools" / "deploy" / "bin"
PROMTOOL = ROOT / ".tools/prometheus/usr/bin/promtool"


def run(*command, **options):
    """The output of a command that must succeed."""
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
