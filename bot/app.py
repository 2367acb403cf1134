"""Puts the bot together, and hands each of Discord's events to the part that needs it."""

import logging
from functools import partial
from random import Random, SystemRandom

import aiohttp
import discord
from discord import InteractionType

from ai import warmup
from bot.chat.api import commands, drawing_pool, patches
from bot.chat.api.health import RequestHealth
from bot.chat.api.rate_limit import Pacer
from bot.chat.api.tokens import Tokens
from bot.chat.features import FEATURES
from bot.chat.features.club.night_dealer import NightDealer
from bot.chat.features.club.tournament import TournamentOpener
from bot.chat.features.house_rules import RulesEditor
from bot.chat.features.opener import Opener
from bot.chat.inbound.feature import Services
from bot.chat.inbound.guild_events import GuildEvents, voice_changed
from bot.chat.inbound.limits import Limits
from bot.chat.inbound.permissions import invite_link
from bot.chat.inbound.request import Requests
from bot.chat.inbound.responder import Responder
from bot.chat.inbound.router import Router
from bot.chat.inbound.slash import CommandTree, Stud, StudAdmin
from bot.chat.inbound.tournament_request import TournamentRequests
from bot.chat.outbound.channel import ChannelSender
from bot.chat.outbound.destinations import Destinations
from bot.chat.outbound.night_posts import NightPosts
from bot.chat.outbound.panels import Panels
from bot.chat.outbound.season_posts import SeasonPosts
from bot.chat.screens.lobby import promise
from bot.chat.screens.message import note_command_id
from bot.chat.wiring import coach, storage
from bot.clock import Clock
from bot.config import Config, load_config
from bot.jobs.alarm import Alarm
from bot.jobs.champions import Champions
from bot.jobs.clock_steps import ClockSteps
from bot.jobs.delivery import Delivery
from bot.jobs.gateway_watch import GatewayWatch
from bot.jobs.monitor import Monitor
from bot.jobs.night.nights import Nights
from bot.jobs.night.runner import NightRunner
from bot.jobs.retention import Retention
from bot.jobs.timers import Timers
from bot.store.log import Log
from bot.store.nights import NightStore
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.results import Results
from bot.store.rows import Shards
from bot.store.rulebooks import Rulebooks
from bot.store.seasons import Seasons
from bot.store.server_settings import ServerSettings
from bot.store.servers import Servers
from bot.store.sqlite import Database
from bot.store.tallies import Tallies
from bot.tables import Tables
from bot.tables.archive import Archive
from bot.tables.submit import apart_from

log = logging.getLogger(__name__)


def now() -> float:
    """Read the system's clock through discord.py, because simcord moves it there."""
    return discord.utils.utcnow().timestamp()


class Doorcard(discord.AutoShardedClient):
    shard_count: int
    command_id: int | None = None  # Of `/stud`, once Discord has registered it.

    def __init__(self, config: Config, rng: Random, cards_in_channel: bool) -> None:
        trace = aiohttp.TraceConfig()
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, voice_states=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
            shard_count=1,  # Until `connect` has asked Discord.
        )
        self._config = config
        self._clock = clock = Clock(now)
        self._before_a_drop: dict[int, list[discord.Guild]] = {}
        self._database = database = Database(config.doorcard_database)
        store, outbox, people = Log(database), Outbox(database), People(database)
        tables, tokens = Tables(store, clock.now, config.doorcard_pace, rng), Tokens(clock.now)
        destinations = Destinations(has_dms=not cards_in_channel)
        panels = Panels(tables, people, tokens, destinations)
        sender = ChannelSender(self, tables, outbox, people, tokens, panels)
        self._buried = sender.buried

        self._clock_steps = ClockSteps(clock, store)
        self._timers = Timers(tables, store, outbox, clock.now, apart_from(rng))
        self._gateway = GatewayWatch(self._timers, partial(patches.send_heartbeat, self), clock.now)
        self._timers.before_a_timeout.append(self._gateway.confirm)
        self._delivery = delivery = Delivery(tables, outbox, sender.deliver, clock.now)
        self._events = GuildEvents(tables, delivery, sender)
        self._retention = Retention(Servers(database), clock.now)
        health = RequestHealth(self, clock.now)
        self._monitor = Monitor(
            store, outbox, lambda: self._gateway.all_alive, clock.now, health.works
        )
        tables.on_commit.append(lambda posts: delivery.wake(post.lane for post in posts))
        tables.on_change.append(lambda row: self._timers.expect(row.due_at))
        tables.on_failure.append(self._timers.excuse)
        Pacer(config.doorcard_requests_per_second).attach(trace)
        self._monitor.attach(trace)
        health.attach(trace)

        settings, rulebooks = ServerSettings(database), Rulebooks(database)
        limits = Limits(tables, settings)
        self.services = Services(
            config,
            tables,
            tables.tournaments,
            people,
            rulebooks,
            Archive(store),
            Tallies(database),
            delivery,
            tokens,
            destinations,
            panels,
            limits,
            Requests(tables, people, delivery),
            Opener(tables, people, limits, delivery, settings),
            TournamentRequests(tables, people, delivery),
            TournamentOpener(tables, people, limits, delivery),
            RulesEditor(people, rulebooks),
            settings,
        )
        self._alarms = self._add_the_club()  # Each is woken as a shard becomes ready.
        for wiring in (coach, storage):
            built = wiring.build(self, database, self.services, clock.now)
            self.services.add(*built)
            self._alarms += [one.alarm for one in built if hasattr(one, "alarm")]
        responder = Responder(people, tokens, limits)
        self._router = Router(FEATURES, self.services, responder)
        self.tree = CommandTree(self)
        self.tree.add_command(Stud(FEATURES, self.services, responder))
        self.tree.add_command(StudAdmin(FEATURES, self.services, responder))

    def _add_the_club(self) -> list[Alarm]:
        """Add the services of seasons and the weekly game, and return the alarms of their jobs."""
        database, services, now = self._database, self.services, self._clock.now
        seasons, season_posts = Seasons(database), SeasonPosts(self)
        champions = Champions(seasons, season_posts.announce, now)
        store = NightStore(database)
        nights = Nights(store, now)
        night_posts = NightPosts(self, services[Tokens], promise(services[Destinations].has_dms))
        dealer = NightDealer(self, store, services[Tables], services[People], services[Limits])
        runner = NightRunner(store, nights, night_posts, dealer)
        services.add(seasons, season_posts, Results(database), champions, nights, runner)
        # These go by the calendar, so they must look again when the system's clock is set.
        self._clock.on_step += [champions.alarm.wake, runner.alarm.wake]
        return [champions.alarm, runner.alarm]

    async def login(self, token: str) -> None:
        await self._database.open()  # First, so that a second process never reaches Discord.
        await self._clock_steps.start()
        await self._timers.start()
        if self._config.doorcard_monitor_port:
            await self._monitor.start(self._config.doorcard_monitor_port)
        patches.point_at(self._config)
        await super().login(token)

    async def setup_hook(self) -> None:
        warmup.start()
        ids = await commands.register(self.tree)
        self.command_id = ids["stud"]
        for command in self.tree.get_commands():
            note_command_id(ids[command.name], command.name)
        log.info("Add Doorcard to a server: %s", invite_link(self.application_id or 0))

    async def connect(self, *, reconnect: bool = True) -> None:
        await patches.find_the_gateway(self, self._config)
        drawing_pool.allow_a_second_process(True)
        try:
            await super().connect(reconnect=reconnect)
        finally:
            self._clock.now()  # Finds any step since the last reading, for `close` to save.

    async def close(self) -> None:
        await self._monitor.stop()
        await self._retention.alarm.stop()
        for alarm in self._alarms:
            await alarm.stop()
        await self._timers.alarm.stop()
        await self._delivery.stop()
        await self.services[Panels].stop()
        drawing_pool.allow_a_second_process(False)
        await super().close()
        await self._clock_steps.stop()
        await self._database.close()

    async def on_ready(self) -> None:
        log.info("Ready to deal as %s.", self.user)

    async def on_shard_ready(self, shard: int) -> None:
        self._gateway.connected(shard, self.shard_count)
        await self._delivery.resume()
        # A new session makes each server afresh, but discord.py keeps any that it did not name.
        for guild in self._before_a_drop.pop(shard, ()):
            if self.get_guild(guild.id) is guild:
                patches.forget_guild(self, guild)
                await self._events.removed_from(guild)
        await self._note_servers(shard)
        for alarm in self._alarms:
            alarm.wake()

    async def on_shard_resumed(self, shard: int) -> None:
        self._gateway.connected(shard, self.shard_count)

    async def on_shard_heard(self, shard: int, heartbeat_interval: float) -> None:
        self._gateway.heard(shard, heartbeat_interval)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._gateway.disconnected(shard)
        self._before_a_drop[shard] = [guild for guild in self.guilds if guild.shard_id == shard]

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._monitor.interactions.inc()
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self._router.handle(interaction)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user:
            self._buried.heard(message)

    async def on_voice_state_update(
        self, _: discord.Member, before: discord.VoiceState, after: discord.VoiceState
    ) -> None:
        await voice_changed(self.services[Tables], before, after)

    async def on_raw_message_delete(self, gone: discord.RawMessageDeleteEvent) -> None:
        await self._events.messages_deleted(gone.channel_id, [gone.message_id])

    async def on_raw_bulk_message_delete(self, gone: discord.RawBulkMessageDeleteEvent) -> None:
        await self._events.messages_deleted(gone.channel_id, gone.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._events.channel_deleted(channel.id)

    async def on_raw_thread_delete(self, gone: discord.RawThreadDeleteEvent) -> None:
        await self._events.channel_deleted(gone.thread_id)

    async def on_raw_thread_update(self, change: discord.RawThreadUpdateEvent) -> None:
        self._events.thread_changed(change)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._events.permissions_changed(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._events.permissions_changed(role.guild)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        self._events.permissions_changed(member.guild)  # Discord tells only of the bot itself.

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._events.permissions_changed(guild)
        await self._note_servers(guild.shard_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_servers(guild.shard_id)
        await self._events.removed_from(guild)

    async def _note_servers(self, shard: int) -> None:
        present = [guild.id for guild in self.guilds]
        await self._retention.note_present(Shards((shard,), self.shard_count), present)


def create_bot(
    config: Config | None = None, *, rng: Random | None = None, cards_in_channel: bool = False
) -> Doorcard:
    """Return the bot, unstarted. Unless told otherwise it shuffles with the system's randomness."""
    return Doorcard(config or load_config(), rng or SystemRandom(), cards_in_channel)
