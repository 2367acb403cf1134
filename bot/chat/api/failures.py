"""The ways in which a request to Discord fails."""

import re

import aiohttp

NETWORK_ERRORS = (OSError, aiohttp.ClientError)  # Timeouts are OSErrors too.

# Discord's own codes.
UNKNOWN_CHANNEL = 10003
OPENING_DMS_TOO_FAST = 40003
FILTERED = (200000, 20009)  # By AutoMod, or as explicit.
THREAD_SHUT = (50083, 160005)  # Archived so that a post does not reopen it, or locked.
CANNOT_EDIT = (50083, 30046)  # Its thread is archived, or it is old and edits are throttled.


def describe(error: Exception) -> str:
    """Say what went wrong. Not where: an interaction's address holds its token."""
    return " ".join(re.sub(r"\w+://\S+", "…", str(error)).split())[:200] or type(error).__name__
