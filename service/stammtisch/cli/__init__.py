"""The `stammtisch` command. Each module here is one subcommand, so that each loads only what it needs."""

import importlib
import pkgutil
from typing import Any

import click

from stammtisch import __version__
from stammtisch.rules.registry import BadPackage
from stammtisch.settings import CannotStart

_MODULES = {
    module.name.rstrip("_").replace("_", "-"): module.name  # `import` is in import_.py
    for module in pkgutil.iter_modules(__path__)
    if not module.name.startswith("_")
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        try:
            return importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}").command if cmd_name in _MODULES else None
        except BadPackage as error:  # The help loads every command, outside `invoke`.
            raise click.ClickException(str(error)) from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CannotStart, BadPackage) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Stammtisch referees card games over HTTP.

    Settings come from the environment: PORT, HOST, WEB_CONCURRENCY, REDIS_URL and STAMMTISCH_*.
    """
