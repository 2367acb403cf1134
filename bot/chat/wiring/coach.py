"""Makes this feature's services. Any with an `alarm` is woken with each shard, and stopped."""

import discord

from bot.chat.features.daily import Daily
from bot.chat.features.review import Reviews
from bot.chat.inbound.feature import Services
from bot.clock import Now
from bot.store.dailies import Dailies
from bot.store.database import Database
from bot.store.grades import Grades
from bot.tables.archive import Archive


def build(client: discord.Client, database: Database, services: Services, now: Now) -> list[object]:
    return [Reviews(services[Archive], Grades(database)), Daily(Dailies(database), now)]
