"""Finds a post that the bot may have sent just before it was killed.

Discord drops a repeat by its nonce only for some minutes, and a restart can take longer.
"""

from collections.abc import Callable
from datetime import UTC, datetime

import discord

_CLOCK_ERROR = 60  # Seconds by which this machine's clock may be ahead of Discord's.


async def find_earlier(
    client: discord.Client,
    channel_id: int,
    sent_at: float | None,
    is_it: Callable[[discord.Message], bool],
) -> int | None:
    """Return the id of the bot's post, if it was tried at that time and can be seen there."""
    if sent_at is None:
        return None
    after = datetime.fromtimestamp(sent_at - _CLOCK_ERROR, UTC)
    try:
        async for message in client.get_partial_messageable(channel_id).history(after=after):
            if message.author == client.user and is_it(message):
                return message.id
    except discord.HTTPException as error:
        # Read Message History is not asked for, and a refusal must not hold up the post.
        if error.status == 429 or error.status >= 500:
            raise
    return None


def has_button(custom_id: str) -> Callable[[discord.Message], bool]:
    def has_it(message: discord.Message) -> bool:
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        return any(control.custom_id == custom_id for row in rows for control in row.children)

    return has_it
