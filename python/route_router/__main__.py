"""The `route` command."""

import signal
import sys

from . import _core


def main() -> None:
    """Runs the command line, and exits with its code."""
    # Python's own handler would only take note of Ctrl-C until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.main(["route", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
