"""Plays games again in another process, since each orders a set of texts in its own way."""

import os
import subprocess
import sys
from itertools import zip_longest

from msgspec import json, to_builtins
from msgspec.structs import replace

from stammtisch.check.playing import Case, Step
from stammtisch.rules import RULESETS

_THERE = f"from {__name__} import answer; answer()"
_read = json.Decoder(tuple[str, list[Case]]).decode


def first_difference(ruleset: str, cases: list[Case]) -> Case | None:
    environment = os.environ | {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    question = json.encode((ruleset, cases))
    said = subprocess.check_output([sys.executable, "-P", "-c", _THERE], input=question, env=environment)
    _, cases = _read(question)  # as there: `omit_defaults` tells a decoded text from an equal one in the source
    differing = [
        replace(case, moves=case.moves[:count])
        for case, there in zip(cases, json.decode(said.splitlines()[-1]), strict=True)
        for count, (one, other) in enumerate(zip_longest(_steps(ruleset, case), there))
        if one != other
    ]
    return min(differing, key=lambda case: len(case.moves), default=None)


def answer() -> None:
    ruleset, cases = _read(sys.stdin.buffer.read())
    steps = json.encode([_steps(ruleset, case) for case in cases])
    sys.stdout.flush()  # The ruleset may print too.
    sys.stdout.buffer.write(b"\n" + steps)


def _steps(ruleset: str, case: Case) -> list[str]:
    """Up to the first move that is no longer legal."""
    rules, found, step = RULESETS[ruleset], [], None
    for count in range(len(case.moves) + 1):
        if step and case.moves[count - 1][1] not in rules.legal_moves(step.after, case.moves[count - 1][0]):
            break
        step = Step(rules, replace(case, moves=case.moves[:count]), step)
        told = step.after, step.events, rules.view(step.after, step.after.turn)
        found.append(json.encode(to_builtins(told, str_keys=True), order="deterministic").decode())
    return found
