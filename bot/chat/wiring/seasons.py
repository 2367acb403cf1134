"""Makes this feature's services. Any with an `alarm` is woken with each shard, and stopped."""

import discord

from bot.chat.inbound.feature import Services
from bot.chat.outbound.season_posts import SeasonPosts
from bot.clock import Now
from bot.jobs.champions import Champions
from bot.store.results import Results
from bot.store.seasons import Seasons
from bot.store.sqlite import Database


def build(client: discord.Client, database: Database, services: Services, now: Now) -> list[object]:
    seasons, posts = Seasons(database), SeasonPosts(client)
    return [seasons, posts, Results(database), Champions(seasons, posts.announce, now)]
