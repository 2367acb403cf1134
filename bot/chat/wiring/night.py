"""Makes the weekly game's services. The runner's `alarm` is woken with each shard, and stopped."""

import discord

from bot.chat.api.tokens import Tokens
from bot.chat.features.club.night_dealer import NightDealer
from bot.chat.inbound.feature import Services
from bot.chat.inbound.limits import Limits
from bot.chat.outbound.destinations import Destinations
from bot.chat.outbound.night_posts import NightPosts
from bot.chat.screens.lobby import promise
from bot.clock import Now
from bot.jobs.night.nights import Nights
from bot.jobs.night.runner import NightRunner
from bot.store.nights import NightStore
from bot.store.people import People
from bot.store.sqlite import Database
from bot.tables import Tables


def build(client: discord.Client, database: Database, services: Services, now: Now) -> list[object]:
    assert isinstance(client, discord.AutoShardedClient)
    store = NightStore(database)
    nights = Nights(store, now)
    posts = NightPosts(client, services[Tokens], promise(services[Destinations].has_dms))
    dealer = NightDealer(client, store, services[Tables], services[People], services[Limits])
    return [nights, NightRunner(store, nights, posts, dealer)]
