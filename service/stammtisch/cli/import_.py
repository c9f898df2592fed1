import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path

import click

from stammtisch.cli._backup import games, remarks, transfer_with_store
from stammtisch.cli._settings import read_settings
from stammtisch.games.backup import lines
from stammtisch.games.backup.transfer import Outcome
from stammtisch.games.service import StoreUnavailable
from stammtisch.store.copies import Copy

REMARKS = {
    Outcome.DAMAGED: "Of those, damaged before the export",
    Outcome.GONE: "Gone before the export, and not brought back",
    Outcome.THERE_ALREADY: "There already, and left alone",
    Outcome.EXPIRED: "Expired since the export, and brought back only without --moved",
    Outcome.NO_RULESET: "Left out, as their ruleset is not installed",
    Outcome.NEWER: "Left out, as a newer release stored them",
}


class _NotInFile(Exception):
    pass


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option("--check", is_flag=True, help="Only check that the file is whole. This needs no store.")
@click.option("--game", "game_ids", metavar="GAME_ID", multiple=True, help="Only this game. It may be given again.")
@click.option("--moved", is_flag=True, help="The old store was stopped before the export, so games come back exactly.")
def command(file: str, check: bool, game_ids: tuple[str, ...], moved: bool) -> None:
    """Add the games of an export to the store, whether or not the service runs.

    Every game comes back, however old. An unfinished one is marked as restored and gets a new secret, since it may have
    been played on after the export.

    A game that is there already is left alone, so this is safe to repeat. FILE may be compressed with gzip, or be - for
    standard input. Nothing is imported from a bad file, but a pipe's games are imported up to the fault.
    """
    if file == "-" and sys.stdin.isatty():
        raise click.UsageError("With -, pipe an export into this command.")
    name, wanted = "Standard input" if file == "-" else file, {game_id.strip().lower() for game_id in game_ids}
    settings = None if check else read_settings()
    transfer = None
    try:
        with _opened(file) as source:
            if settings is None or source.seekable():
                start = source.tell() if settings else 0
                count = sum(copy.is_last for copy in _chosen(lines.read(source), wanted))
                if settings is None:
                    click.echo(f"{name} is whole, with {games(count)}{' of those asked for' if wanted else ''}.")
                    return
                source.seek(start)
            copies = _chosen(lines.read(source), wanted)
            with transfer_with_store(settings, only_reads=False) as transfer:
                transfer.restore(copies, moved)
    except (lines.BadFile, _NotInFile) as error:
        fault = f"{name} {error}."
    except OSError as error:
        fault = f"Cannot read {file}: {error.strerror}."
    except StoreUnavailable as error:
        fault = f"Cannot write to the store: {error}. Run this again to go on."
    else:
        store = "the Redis of REDIS_URL" if settings.redis_url else settings.data_dir.resolve()
        click.echo(_summary(transfer.tally, f" into {store}"))
        if transfer.tally[Outcome.NO_RULESET]:
            raise click.ClickException("Install the rulesets that are named above, and import the file again.")
        if transfer.tally[Outcome.NEWER]:
            raise click.ClickException("Import the file again with the release that stored those games.")
        return
    if transfer and (transfer.tally or transfer.in_doubt):
        fault += f" {_summary(transfer.tally, ' before that')}"
        fault += f" The game {transfer.in_doubt} may have been stored too, whole." if transfer.in_doubt else ""
    elif not check:
        fault += " Nothing was imported."
    raise click.ClickException(fault)


def _opened(file: str) -> BufferedReader:
    return os.fdopen(os.dup(sys.stdin.fileno()), "rb") if file == "-" else Path(file).open("rb")


def _chosen(copies: Iterable[Copy], wanted: set[str]) -> Iterator[Copy]:
    missing = set(wanted)
    for copy in copies:
        if not wanted or copy.id in wanted:
            if copy.is_last:
                missing.discard(copy.id)
            yield copy
    if missing:
        raise _NotInFile(f"has no game {', '.join(sorted(missing))}")


def _summary(tally: Counter[Outcome], where: str) -> str:
    return f"Imported {games(tally[Outcome.SOUND] + tally[Outcome.DAMAGED])}{where}.{remarks(tally, REMARKS)}"
