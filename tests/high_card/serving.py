from pathlib import Path

from tests.support.processes import Replica

PACKAGE = Path(__file__).parent / "package"  # laid out as pip leaves one in site-packages


def high_card_replica(folder, *store_and_flags):
    """A real server that has High Card beside the two real games."""
    return Replica(folder, *store_and_flags, PYTHONPATH=str(PACKAGE))
