import gzip
import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

import click

from stammtisch.cli._backup import games, remarks, transfer_with_store
from stammtisch.cli._settings import read_settings
from stammtisch.games.backup import lines
from stammtisch.games.backup.transfer import Outcome
from stammtisch.games.service import StoreUnavailable

REMARKS = {
    Outcome.DAMAGED: "Damaged, and written as they are",
    Outcome.GONE: "Deleted or expired, and written only for the webhooks that they owe",
    Outcome.NO_RULESET: "Of a ruleset that is not installed, which an import will need",
    Outcome.NEWER: "Of a newer release, which alone can import them",
}


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, readable=False, allow_dash=True))
def command(file: str) -> None:
    """Write every game to FILE, whether or not the service runs.

    FILE holds live hands and secrets, so only you can read it. It is compressed if its name ends in .gz, and an
    earlier file is replaced only by a complete one. With -, it goes to standard output.
    """
    path, name = Path(file), "standard output" if file == "-" else file
    is_stream = file == "-" or (os.path.exists(file) and not path.is_file())  # noqa: PTH110 - this one never raises
    failed = "The export is incomplete." if is_stream else f"{name} is left as it was."
    try:
        with (
            transfer_with_store(read_settings(), only_reads=True) as transfer,
            _streaming(file) if is_stream else _replacing(path.resolve()) as output,
            gzip.GzipFile("", "wb", 3, output) if path.suffix == ".gz" else nullcontext(output) as packed,
        ):
            packed.writelines(transfer.export())
            if not (transfer.tally or is_stream) and _holds_games(path):
                raise click.ClickException(f"The store has no games, and {name} has. It is left as it was.")
    except StoreUnavailable as error:
        raise click.ClickException(f"Cannot read the store: {error}. {failed}") from None
    except lines.BadFile as error:
        raise click.ClickException(f"The export {error}. {failed}") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {name}: {error.strerror}. {failed}") from None
    click.echo(f"Exported {games(transfer.tally.total())} to {name}.{remarks(transfer.tally, REMARKS)}", err=True)
    click.echo("The export holds live hands and secrets: keep it private.", err=True)


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    partial = path.with_name(f".{path.name[:50]}.{secrets.token_hex(8)}.part")
    try:  # It is made in here, so that no signal can leave it behind.
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


@contextmanager
def _streaming(file: str) -> Iterator[IO[bytes]]:
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") if file == "-" else Path(file).open("wb") as output:
        if output.isatty():
            raise click.UsageError("An export holds live hands and secrets, so it is not written to a terminal.")
        if is_file := stat.S_ISREG(os.fstat(output.fileno()).st_mode):  # as a shell's > makes it, open to all
            os.fchmod(output.fileno(), 0o600)
        yield output
        output.flush()
        if is_file:
            os.fsync(output.fileno())


def _holds_games(path: Path) -> bool:
    with suppress(FileNotFoundError, lines.BadFile), path.open("rb") as file:
        return next(lines.read(file), None) is not None
    return False
