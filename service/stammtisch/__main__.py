"""Where the `stammtisch` command begins."""

import os
import signal


def run() -> None:
    # Process 1 of a container has no default handlers, so a SIGTERM during the imports would be lost.
    if os.getpid() == 1:
        signal.signal(signal.SIGTERM, lambda number, _: os._exit(128 + number))
    from stammtisch.cli import main

    main(prog_name="stammtisch")


if __name__ == "__main__":
    run()
