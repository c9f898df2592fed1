import click

from stammtisch.server.find_redis import find_server


@click.command("find-redis")
def command() -> None:
    """Print the path of a Redis server program, fetching one if the machine has none."""
    click.echo(find_server())
