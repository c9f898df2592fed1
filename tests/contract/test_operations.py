"""A generator can drop an operation without a word, as when two of its files get the same name."""

import json
import re

import pytest

from tests.contract.programs import DOCUMENT, ROOT

# For each client, its files and how they declare an operation. Python has a module for each, so the path declares it.
CLIENTS = {
    "python": ("build/sdk/python/*/api/*/*.py", r"(?s)\A(\w+)\.py\n.*^def sync_detailed\("),
    "openapi-typescript": ("build/sdk/typescript/stammtisch.d.ts", r'^ +\w+: operations\["(\w+)"\];'),
    "hey-api": ("examples/typescript/build/hey-api/sdk.gen.ts", r"^export const (\w+) = "),
    "java": ("build/sdk/java/src/main/**/api/*.java", r"^  public .+ (\w+)WithHttpInfo\("),
    "go": ("build/sdk/go/api_*.go", r"^func \(a \*\w+APIService\) (\w+)Execute\("),
}


def in_any_case(name):
    return name.replace("_", "").lower()


@pytest.mark.parametrize("client", CLIENTS)
def test_a_generated_client_has_every_operation(client):
    files, declaration = CLIENTS[client]
    declared = {
        in_any_case(name)
        for file in ROOT.glob(files)
        for name in re.findall(declaration, f"{file.name}\n{file.read_text('utf-8')}", re.MULTILINE)
    }
    paths = json.loads(DOCUMENT.read_bytes())["paths"].values()
    operations = [each["operationId"] for path in paths for method, each in path.items() if method != "parameters"]
    assert operations and [name for name in operations if in_any_case(name) not in declared] == []
