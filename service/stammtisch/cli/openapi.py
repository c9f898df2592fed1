import sys

import click


@click.command("openapi")
def command() -> None:
    """Print the OpenAPI document."""
    from stammtisch.api.app import openapi_text  # `--help` loads every command, and needs no Flask.

    sys.stdout.buffer.write(openapi_text().encode())
