"""Puts the bot together, and hands each of Discord's events to the part that needs it."""

import logging
import sys
from functools import partial
from random import Random, SystemRandom

import aiohttp
import discord
from discord import InteractionType

from ai import warmup
from bot.chat.api import commands, drawing_pool, patches
from bot.chat.api.health import RequestHealth
from bot.chat.api.load import Load
from bot.chat.api.rate_limit import Pacer, share_of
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
from bot.chat.inbound.shared_limits import SharedLimits
from bot.chat.inbound.slash import CommandTree, Stud, StudAdmin
from bot.chat.inbound.tournament_request import TournamentRequests
from bot.chat.outbound.channel import ChannelSender
from bot.chat.outbound.destinations import Destinations
from bot.chat.outbound.night_posts import NightPosts
from bot.chat.outbound.panels import Panels
from bot.chat.outbound.season_posts import SeasonPosts
from bot.chat.outbound.shared_panels import SharedPanels
from bot.chat.screens.lobby import promise
from bot.chat.screens.message import note_command_id
from bot.chat.wiring import coach, storage
from bot.clock import Clock
from bot.config import CannotStart, Config, load_config
from bot.jobs.alarm import Alarm
from bot.jobs.champions import Champions
from bot.jobs.clock_steps import ClockSteps
from bot.jobs.delivery import Delivery
from bot.jobs.gateway_watch import GatewayWatch
from bot.jobs.monitor import Monitor
from bot.jobs.night.nights import Nights
from bot.jobs.night.runner import NightRunner
from bot.jobs.notices import Notices
from bot.jobs.peers import Peers
from bot.jobs.retention import Retention
from bot.jobs.timers import Timers
from bot.store.database import Database, ShardsTaken, SharedDatabase, StoreError
from bot.store.log import Log
from bot.store.nights import NightStore
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.places import database_at
from bot.store.results import Results
from bot.store.rows import EVERY_SHARD, Shards, TableRow
from bot.store.rulebooks import Rulebooks
from bot.store.seasons import Seasons
from bot.store.server_settings import ServerSettings
from bot.store.servers import Servers
from bot.store.tallies import Tallies
from bot.tables import Tables
from bot.tables.archive import Archive
from bot.tables.submit import apart_from
from engine.rules import PlayerId

log = logging.getLogger(__name__)


def now() -> float:
    """Read the system's clock through discord.py, because simcord moves it there."""
    return discord.utils.utcnow().timestamp()


class Doorcard(discord.AutoShardedClient):
    shard_count: int
    command_id: int | None = None  # Of `/stud`, once Discord has registered it.

    def __init__(
        self, config: Config, rng: Random, cards_in_channel: bool, shards: Shards | None = None
    ) -> None:
        trace = aiohttp.TraceConfig()
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, voice_states=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace,
            shard_count=shards.out_of if shards else 1,  # Or until `connect` has asked Discord.
        )
        self.shard_ids = list(shards.numbers) if shards else None
        self._config, self._shards = config, shards
        self._clock = clock = Clock(now)
        self._before_a_drop: dict[int, list[discord.Guild]] = {}
        self._database = database = database_at(config.doorcard_database)
        per_second = _requests_a_second(config, shards or EVERY_SHARD, database)
        self._pacer, load = Pacer(per_second), Load(per_second)
        store, outbox, people = Log(database), Outbox(database), People(database)
        tables, tokens = Tables(store, clock.now, config.doorcard_pace, rng), Tokens(clock.now)
        destinations = Destinations(has_dms=not cards_in_channel)
        settings, rulebooks = ServerSettings(database), Rulebooks(database)
        notices = Notices(database) if isinstance(database, SharedDatabase) else None
        if notices:
            panels: Panels = SharedPanels(tables, people, tokens, destinations, notices)
            limits: Limits = SharedLimits(tables, settings, load, notices)
        else:
            panels, limits = (
                Panels(tables, people, tokens, destinations),
                Limits(tables, settings, load),
            )
        sender = ChannelSender(self, tables, outbox, people, tokens, panels, load)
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
        tables.on_failure.append(self._timers.excuse)
        self._pacer.attach(trace)
        self._monitor.attach(trace)
        health.attach(trace)
        load.attach(trace)
        patches.skip_unused_events(self)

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
        self._eviction: ShardsTaken | None = None
        self._peers = self._join_the_others(notices) if notices else None
        if self._peers is None:
            tables.on_change.append(lambda row: self._timers.expect(row.due_at))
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

    def _join_the_others(self, notices: Notices) -> Peers:
        """Add what it takes to share the database with other processes."""
        peers = Peers(notices, self._clock, self._timers, self._gateway, self._delivery)
        panels = self.services[SharedPanels]

        async def was_not_heard(row: TableRow, player: PlayerId) -> bool:
            return peers.may_have_missed_dms() and await panels.taps_in_dm(row, player)

        self.services[Tables].on_change.append(peers.changed)
        self._timers.excuses.append(was_not_heard)
        peers.on_return.append(partial(self.dispatch, "database_return"))
        peers.on_eviction.append(partial(self.dispatch, "eviction"))
        return peers

    async def login(self, token: str) -> None:
        await self._database.open()  # First, so that a second process never reaches Discord.
        if self._peers:
            await self._peers.start(self._shards or EVERY_SHARD)
            self._pacer.hold_back()
        else:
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
        if self._shards:
            self.shard_count = self._shards.out_of
        drawing_pool.allow_a_second_process(True)
        try:
            await super().connect(reconnect=reconnect)
        finally:
            self._clock.now()  # Finds any step since the last reading, for `close` to save.
        if self._eviction:
            raise self._eviction

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._peers:
            await self._peers.wait_to_identify()
        else:
            await super().before_identify_hook(shard_id, initial=initial)

    async def close(self) -> None:
        await self._monitor.stop()
        if self._peers:
            await self._peers.stop()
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

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        if isinstance(error := sys.exception(), StoreError):
            log.error("The database failed in %s: %s", event_method, error)
        else:
            await super().on_error(event_method, *args, **kwargs)

    async def on_database_return(self) -> None:
        for shard in self._gateway.alive:
            await self._note_servers(shard)
        for alarm in self._alarms:
            alarm.wake()

    async def on_eviction(self, eviction: ShardsTaken) -> None:
        """Stop, since another process took these shards while this one was cut off."""
        self._eviction = eviction
        await self.close()

    async def on_shard_ready(self, shard: int) -> None:
        self._gateway.connected(shard, self.shard_count)
        if self._peers:
            self._peers.connected()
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
        await self._events.roles_or_channels_changed(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._events.roles_or_channels_changed(role.guild)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        """Discord tells only of the bot itself."""
        await self._events.roles_or_channels_changed(member.guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._events.permissions_changed(guild)
        await self._note_servers(guild.shard_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_servers(guild.shard_id)
        await self._events.removed_from(guild)

    async def _note_servers(self, shard: int) -> None:
        present = [guild.id for guild in self.guilds]
        await self._retention.note_present(Shards((shard,), self.shard_count), present)


def _requests_a_second(config: Config, shards: Shards, database: Database) -> int:
    if not (shards.are_all or database.is_shared):
        raise CannotStart(
            "Running only some shards needs PostgreSQL, as an SQLite file is for one process.",
            "Leave out --shards, or set DOORCARD_DATABASE to a postgresql:// address.",
        )
    if share := share_of(config.doorcard_requests_per_second, shards):
        return share
    raise CannotStart(
        "There are more shards than requests a second to share out, and these would get none.",
        "Use fewer shards, or set DOORCARD_REQUESTS_PER_SECOND if Discord has raised your limit.",
    )


def create_bot(
    config: Config | None = None,
    *,
    rng: Random | None = None,
    cards_in_channel: bool = False,
    shards: Shards | None = None,
) -> Doorcard:
    """Return the bot, unstarted. Unless told otherwise it shuffles with the system's randomness."""
    return Doorcard(config or load_config(), rng or SystemRandom(), cards_in_channel, shards)
