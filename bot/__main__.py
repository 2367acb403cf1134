"""`python -m bot`, for a hosting panel: `doorcard run`, unless it is given another command."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:  # Run as a file, so Python looks in this folder and not in the one above.
        sys.path[0] = str(Path(__file__).resolve().parents[1])

    from bot.cli import app

    app(sys.argv[1:] or ["run"], prog_name="python -m bot")
