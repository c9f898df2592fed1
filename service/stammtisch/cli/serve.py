import sys
from dataclasses import replace

import click

from stammtisch.cli._settings import read_settings
from stammtisch.server.supervisor import Supervisor
from stammtisch.settings import CannotStart


@click.command("serve")
@click.option("--no-worker", is_flag=True, help="Leave bots, clocks and webhooks to workers that run elsewhere.")
def command(no_worker: bool) -> None:
    """Serve the API and the table, with a worker. Without REDIS_URL, also run a private Redis."""
    settings = read_settings()
    if settings.wait_replicas and not settings.redis_url:
        raise CannotStart("STAMMTISCH_WAIT_REPLICAS needs a REDIS_URL: the private Redis has no replicas.")
    sys.exit(Supervisor(replace(settings, workers=0) if no_worker else settings).run())
