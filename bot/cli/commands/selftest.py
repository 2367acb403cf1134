"""`doorcard selftest`: reads the ids, and runs the checks on a database of their own."""

import asyncio
import logging
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config import CannotStart, load_config
from bot.selftest.run import Order, run


def main(channel: str, user: str | None, wait: int) -> bool:
    """Print a line for each check, and tell whether all passed."""
    order = Order(_id("channel", channel), None if user is None else _id("user", user), wait)
    logging.getLogger().addHandler(logging.NullHandler())  # A library's log may hold a name.
    with TemporaryDirectory(prefix="doorcard-selftest-") as folder:
        apart = {
            "doorcard_database": Path(folder, "selftest.db"),
            "doorcard_monitor_port": None,
            "doorcard_pace": 0,
        }
        return asyncio.run(run(load_config().model_copy(update=apart), order))


def _id(kind: str, given: str) -> int:
    if re.fullmatch(r"[0-9]{1,19}", given.strip()) and 0 < int(given) < 2**63:
        return int(given)
    # What was given is not repeated, since it is likely to be a name.
    raise CannotStart(
        f"--{kind} takes the {kind}'s id, which is a number of 17 to 19 digits.",
        f"In Discord, turn on Settings, Advanced, Developer Mode. Then right-click the {kind}"
        f" and choose Copy {kind.title()} ID.",
    )
