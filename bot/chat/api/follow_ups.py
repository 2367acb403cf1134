"""Counts each channel's follow-up messages, of which Discord is said to allow 30 a minute."""

from collections import deque

from cachetools import LRUCache

from bot.clock import Now

MOST = 30
WINDOW = 62.0  # Seconds: a minute, and time for a request to get there.
# From here on only those who have no message to edit get a new one. A table seats eight.
SCARCE = 20


class FollowUps:
    def __init__(self, now: Now) -> None:
        self._now = now
        self._sent_at = LRUCache[int, deque[float]](maxsize=4096)

    def count(self, channel_id: int) -> None:
        self._sent_at.setdefault(channel_id, deque(maxlen=MOST)).append(self._now())

    def spend_all(self, channel_id: int) -> None:
        """Leave a channel alone for a minute, since something else may be using up its share."""
        self._sent_at[channel_id] = deque([self._now()] * MOST, maxlen=MOST)

    def are_scarce(self, channel_id: int) -> bool:
        return self._has_sent(channel_id, SCARCE)

    def are_spent(self, channel_id: int) -> bool:
        return self._has_sent(channel_id, MOST)

    def _has_sent(self, channel_id: int, many: int) -> bool:
        sent_at = self._sent_at.get(channel_id, ())
        return len(sent_at) >= many and sent_at[-many] > self._now() - WINDOW
