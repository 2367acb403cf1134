"""How far people's talk has pushed each board up its channel.

Discord tells any bot that a message was posted. What it says is privileged, and is not needed.
"""

import discord
from cachetools import LRUCache

BURIED = 4  # Short messages that it takes to push a board's picture off a phone's screen.


class BuriedBoards:
    def __init__(self) -> None:
        self._since_the_board = LRUCache[int, int](maxsize=16_384)

    def heard(self, message: discord.Message) -> None:
        channel_id = message.channel.id
        self._since_the_board[channel_id] = self._since_the_board.get(channel_id, 0) + 1

    def has_buried(self, channel_id: int) -> bool:
        return self._since_the_board.get(channel_id, 0) >= BURIED

    def reset(self, channel_id: int) -> None:
        self._since_the_board.pop(channel_id, None)
