"""Makes the jobs that keep the file small. Each `alarm` is woken with each shard, and stopped."""

import discord

from bot.chat.inbound.feature import Services
from bot.clock import Now
from bot.config import Config
from bot.jobs.packing import Packing
from bot.jobs.retention import OldMatches
from bot.store.database import Database
from bot.tables import Tables


def build(client: discord.Client, database: Database, services: Services, now: Now) -> list[object]:
    packing, days = Packing(database, now), services[Config].doorcard_keep_days
    services[Tables].on_commit.append(lambda _: packing.note_play())
    return [packing] if days is None else [packing, OldMatches(database, days, now)]
