import click

from stammtisch.cli._settings import service_on_running_store
from stammtisch.server import work


@click.command("worker")
def command() -> None:
    """Run bots, turn clocks and webhooks. Any number of workers can share one Redis."""
    work.run(service_on_running_store(), check_store=True)
