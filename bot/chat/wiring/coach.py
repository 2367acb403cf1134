"""Makes this feature's services. Any with an `alarm` is woken with each shard, and stopped."""

import discord

from bot.chat.inbound.feature import Services
from bot.clock import Now
from bot.store.database import Database


def build(client: discord.Client, database: Database, services: Services, now: Now) -> list[object]:
    return []
