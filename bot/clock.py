"""The bot's one clock."""

from collections.abc import Callable

Now = Callable[[], float]
"""Returns seconds since 1970."""
