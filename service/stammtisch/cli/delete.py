import click

from stammtisch.cli._settings import service_on_running_store
from stammtisch.games import deleting
from stammtisch.games.service import StoreUnavailable
from stammtisch.table.access import GAME_ID


@click.command("delete")
@click.argument("game_ids", metavar="GAME_ID...", nargs=-1, required=True)
@click.option("--now", is_flag=True, help="Free their room at once, and give up the webhooks that they owe.")
def command(game_ids: tuple[str, ...], now: bool) -> None:
    """Delete games by their ids, damaged or not. It needs no token.

    A game with a webhook stays in the store until its last events are delivered, for up to three days.
    """
    game_ids = tuple(game_id.strip().lower() for game_id in game_ids)
    if wrong := [game_id for game_id in game_ids if not GAME_ID.fullmatch(game_id)]:
        raise click.UsageError(f"{wrong[0]!r} is not a game's id, which is 32 hexadecimal digits. Nothing was deleted.")
    repository, missing = service_on_running_store().repository, []
    try:
        for game_id in game_ids:
            found = repository.store.with_the_gone().read(game_id) is not None
            if now:
                repository.store.delete(game_id, at_once=True)
            else:
                deleting.delete(repository, game_id)
            if found:
                click.echo(f"Deleted {game_id}.")
            else:
                missing.append(game_id)
    except StoreUnavailable as error:
        raise click.ClickException(f"Redis did not answer: {error}") from None
    if missing:
        raise click.ClickException(f"There is no game {', '.join(missing)}.")
