"""The programs in docs/library.md print what their comments say."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
PROGRAMS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("number", range(3))
def test_a_program_of_the_manual(number, capsys):
    assert len(PROGRAMS) == 3
    exec(PROGRAMS[number], {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", PROGRAMS[number]) != []
