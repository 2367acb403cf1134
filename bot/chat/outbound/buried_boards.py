"""How far later messages have pushed a board, or a player's panel, up its channel.

Discord tells any bot that a message was posted. What it says is privileged, and is not needed.
"""

import discord
from cachetools import LRUCache

BURIED = 4  # Short messages that it takes to push a board's picture off a phone's screen.


class BuriedBoards:
    def __init__(self) -> None:
        self._since_the_board = LRUCache[int, int](maxsize=16_384)
        self._latest = LRUCache[int, int](maxsize=16_384)

    def heard(self, message: discord.Message) -> None:
        """Note a message from anyone but the bot."""
        channel_id = message.channel.id
        self._since_the_board[channel_id] = self._since_the_board.get(channel_id, 0) + 1
        self.posted(channel_id, message.id)

    def posted(self, channel_id: int, message_id: int) -> None:
        self._latest[channel_id] = max(message_id, self.latest_in(channel_id))

    def latest_in(self, channel_id: int) -> int:
        return self._latest.get(channel_id, 0)

    def has_buried(self, channel_id: int) -> bool:
        return self._since_the_board.get(channel_id, 0) >= BURIED

    def reset(self, channel_id: int) -> None:
        self._since_the_board.pop(channel_id, None)
