"""Where the released names of `bot` are now. `engine/_moved/hook.py` explains the table."""

from engine._moved.hook import Adapted, Table, Wrapped

_HANDLER = "bot._moved.chat.request:with_its_desk"
_PERSONAL = "bot._moved.chat.desk:with_a_desk"


def _each(old: str, new: str, names: str, wrapper: str = "") -> Table:
    """Return the entries for names that went from one module to another together."""
    homes = {f"{old}:{name}": f"{new}:{name}" for name in names.split()}
    return {key: Wrapped(home, wrapper) if wrapper else home for key, home in homes.items()}


MOVED: Table = {
    "bot.alarm": "bot.jobs.alarm",
    "bot.archive": "bot.tables.archive",
    "bot.delivery": "bot.jobs.delivery",
    "bot.doctor": "bot.cli.commands.doctor",
    "bot.monitor": "bot.jobs.monitor",
    "bot.pacing": "bot.tables.due",
    "bot.posts": "bot.tables.posts",
    "bot.private_posts": "bot.tables.private_posts",
    "bot.replay": "bot.cli.commands.replay",
    "bot.retention": "bot.jobs.retention",
    "bot.scoring": "bot.tables.scoring",
    "bot.store.records": "bot.store.rows",
    "bot.tables:log": "bot.tables.streams:log",
    "bot.timers": "bot.jobs.timers",
    "bot.workshop": "bot.cli.commands.odds",
    "bot.workshop:odds": "bot.cli.commands.odds:main",
    "bot.workshop:play": "bot.cli.commands.arena:main",
    "bot.workshop:train": "bot.cli.commands.train:main",
    "bot.pacing:Now": "bot.clock:Now",
    "bot.jobs.delivery:Delivery.shown_up_to": Adapted(
        "bot.tables:Tables.shown", "bot._moved.store:shown_up_to"
    ),
    "bot.jobs.retention:Retention.call_the_roll": "bot.jobs.retention:Retention.note_present",
    "bot.store.servers:Servers.call_the_roll": "bot.store.servers:Servers.note_present",
    "bot.store.records:Tally": Adapted("bot.store.rows:Tally", "bot._moved.store:Tally"),
    "bot.store.rows:Tally.best_hand": Adapted(
        "engine.totals:MadeHand.of_merit", "bot._moved.store:best_hand"
    ),
    "bot.store.tallies:Tallies.record": Adapted(
        "bot.store.tallies:Tallies.totals", "bot._moved.store:record"
    ),
    "bot.store.tallies:Tallies.leaders": Adapted(
        "bot.store.tallies:Tallies.standings", "bot._moved.store:leaders"
    ),
    "bot.app:Doorcard.desk": Adapted("bot.app:Doorcard.services", "bot._moved.chat.desk:desk_of"),
    "bot.chat.buttons": "bot.chat.screens.buttons",
    "bot.chat.buttons:GAME": Adapted(
        "bot.chat.screens.buttons:Control", "bot._moved.chat.buttons:GAME"
    ),
    "bot.chat.buttons:AHEAD": Adapted(
        "bot.chat.screens.buttons:Control", "bot._moved.chat.buttons:AHEAD"
    ),
    "bot.chat.buttons:Action": Adapted(
        "bot.chat.screens.buttons:Control", "bot._moved.chat.buttons:Action"
    ),
    "bot.chat.buttons:button": Adapted(
        "bot.chat.screens.buttons:Control", "bot._moved.chat.buttons:button"
    ),
    "bot.chat.buttons:menu": Adapted(
        "bot.chat.screens.buttons:Control", "bot._moved.chat.buttons:menu"
    ),
    "bot.chat.chatter": "bot.chat.outbound.buried_boards",
    "bot.chat.chatter:Chatter": "bot.chat.outbound.buried_boards:BuriedBoards",
    "bot.chat.clicks": "bot.chat.inbound.router",
    "bot.chat.clicks:handle": Adapted(
        "bot.chat.inbound.router:Router.handle", "bot._moved.chat.desk:handle"
    ),
    "bot.chat.coaching": "bot.chat.features.coaching",
    **_each("bot.chat.coaching", "bot.chat.features.review", "review", _HANDLER),
    "bot.chat.commands": "bot.chat.features.opening",
    "bot.chat.commands:CommandTree": "bot.chat.inbound.slash:CommandTree",
    "bot.chat.commands:Stud": Adapted("bot.chat.inbound.slash:Stud", "bot._moved.chat.desk:Stud"),
    "bot.chat.commands:answered": Adapted(
        "bot.chat.inbound.feature:Feature.command", "bot._moved.chat.desk:answered"
    ),
    "bot.chat.commands:P": Adapted("bot.chat.inbound.feature:Handler", "bot._moved.chat.desk:P"),
    "bot.chat.courier": "bot.chat.outbound.direct",
    "bot.chat.courier:Courier": Adapted(
        "bot.chat.outbound.direct:DirectSender", "bot._moved.chat.outbound:Courier"
    ),
    **_each("bot.chat.courier", "bot.chat.api.failures", "FILTERED OPENING_DMS_TOO_FAST"),
    "bot.chat.desk": "bot.chat.inbound.responder",
    "bot.chat.desk:Desk": Adapted(
        "bot.chat.inbound.responder:Responder", "bot._moved.chat.desk:Desk"
    ),
    "bot.chat.easel": "bot.chat.api.drawing_pool",
    "bot.chat.errors": "bot.chat.inbound.errors",
    "bot.chat.forgetting": "bot.chat.features.forgetting",
    **_each("bot.chat.forgetting", "bot.chat.features.forgetting", "ask confirm cancel", _PERSONAL),
    "bot.chat.games": "bot.chat.screens.games",
    "bot.chat.help": "bot.chat.screens.help",
    "bot.chat.history": "bot.chat.features.history",
    **_each("bot.chat.history", "bot.chat.features.history", "turn_to download", _HANDLER),
    "bot.chat.history:show": Adapted(
        "bot.chat.features.history:show", "bot._moved.chat.request:show_history"
    ),
    "bot.chat.hosting": "bot.chat.features.hosting",
    "bot.chat.hosting:panel": Wrapped("bot.chat.features.hosting:options", _HANDLER),
    **_each(
        "bot.chat.hosting",
        "bot.chat.features.hosting",
        "pick_voice link_my_voice pick_level reserve set_hints",
        _HANDLER,
    ),
    **_each(
        "bot.chat.hosting",
        "bot.chat.features.hosting",
        "set_invite_only set_late_joining set_rebuys set_doubling",
        _HANDLER,
    ),
    "bot.chat.hosting:link_voice": Adapted(
        "bot.chat.features.hosting:link_voice", "bot._moved.chat.request:link_voice"
    ),
    "bot.chat.hosting:voice_offer": Adapted(
        "bot.chat.screens.host_options:voice_offer", "bot._moved.chat.request:voice_offer"
    ),
    "bot.chat.house_rules": "bot.chat.features.house_rules",
    **_each("bot.chat.house_rules", "bot.chat.screens.house_rules", "MOST_SAVED"),
    "bot.chat.house_rules:panel": Wrapped(
        "bot.chat.features.house_rules:show", "bot._moved.chat.request:with_news"
    ),
    **_each(
        "bot.chat.house_rules",
        "bot.chat.features.house_rules",
        "pick_game pick_mix pick_preset use_last_rules flip_switch",
        _HANDLER,
    ),
    **_each(
        "bot.chat.house_rules",
        "bot.chat.features.house_rules",
        "stakes_form set_stakes save delete",
        _HANDLER,
    ),
    "bot.chat.house_rules:last_rules_offer": Adapted(
        "bot.chat.screens.house_rules:LAST_RULES", "bot._moved.chat.request:last_rules_offer"
    ),
    "bot.chat.limits": "bot.chat.inbound.limits",
    "bot.chat.inbound.limits:Limits.check_the_door": (
        "bot.chat.inbound.limits:Limits.check_not_barred"
    ),
    "bot.chat.lobby": "bot.chat.screens.lobby",
    "bot.chat.lobby:note": "bot.chat.screens.lobby:message",
    "bot.chat.lobby:record": "bot.chat.screens.lobby:summary",
    "bot.chat.lookout": "bot.chat.inbound.guild_events",
    "bot.chat.lookout:Lookout": Adapted(
        "bot.chat.inbound.guild_events:GuildEvents", "bot._moved.chat.outbound:Lookout"
    ),
    "bot.chat.messages": "bot.chat.screens.board",
    "bot.chat.messages:record": "bot.chat.screens.board:summary",
    "bot.chat.messages:MOVES_IN_THE_RECORD": "bot.chat.screens.board:MOVES_IN_A_SUMMARY",
    "bot.chat.messenger": "bot.chat.outbound.channel",
    "bot.chat.messenger:Messenger": Adapted(
        "bot.chat.outbound.channel:ChannelSender", "bot._moved.chat.outbound:Messenger"
    ),
    "bot.chat.more": "bot.chat.features.more",
    "bot.chat.more:panel": "bot.chat.features.more:show",
    **_each("bot.chat.more", "bot.chat.screens.more", "MORE_HANDS"),
    "bot.chat.notes": "bot.chat.screens.message",
    "bot.chat.notes:Note": "bot.chat.screens.message:Message",
    **_each("bot.chat.notes", "bot.chat.screens.buttons", "Item Rows form"),
    "bot.chat.opening": "bot.chat.features.opener",
    **_each(
        "bot.chat.opening", "bot.chat.inbound.permissions", "invite_link check_permissions may_post"
    ),
    "bot.chat.opening:open_table": Adapted(
        "bot.chat.features.opener:Opener.open", "bot._moved.chat.desk:open_table"
    ),
    "bot.chat.panels": "bot.chat.outbound.panels",
    "bot.chat.panels:Panels": Adapted(
        "bot.chat.outbound.panels:Panels", "bot._moved.chat.outbound:Panels"
    ),
    "bot.chat.outbound.panels:Panels.promise": Adapted(
        "bot.chat.screens.lobby:promise", "bot._moved.chat.outbound:promise"
    ),
    "bot.chat.outbound.panels:Panels.wanted_by": Adapted(
        "bot.chat.outbound.destinations:Destinations.of", "bot._moved.chat.outbound:wanted_by"
    ),
    "bot.chat.outbound.panels:Panels.takes_notices": Adapted(
        "bot.chat.outbound.destinations:Destinations.of", "bot._moved.chat.outbound:takes_notices"
    ),
    "bot.chat.playing": "bot.chat.features.playing",
    **_each(
        "bot.chat.playing",
        "bot.chat.features.playing",
        "move choose_game plan my_cards come_back rebuy",
        _HANDLER,
    ),
    "bot.chat.playing:own_view": Adapted(
        "bot.chat.inbound.request:Request.own_view", "bot._moved.chat.request:own_view"
    ),
    "bot.chat.preferences": "bot.chat.features.preferences",
    "bot.chat.preferences:panel": Wrapped("bot.chat.features.preferences:show", _PERSONAL),
    **_each("bot.chat.preferences", "bot.chat.features.preferences", "prefer", _PERSONAL),
    "bot.chat.private": "bot.chat.screens.private",
    "bot.chat.private:told": "bot.chat.screens.words_only:told",
    "bot.chat.request": "bot.chat.inbound.request",
    "bot.chat.request:Request": Adapted(
        "bot.chat.inbound.request:Request", "bot._moved.chat.request:Request"
    ),
    "bot.chat.request:Handler": Adapted(
        "bot.chat.inbound.feature:Handler", "bot._moved.chat.request:Handler"
    ),
    "bot.chat.rows": "bot.chat.screens.controls",
    "bot.chat.rows:lobby": "bot.chat.screens.lobby:buttons",
    "bot.chat.rows:of": Adapted("bot.chat.screens.buttons:row", "bot._moved.chat.buttons:of"),
    "bot.chat.rows:late_join": Adapted(
        "bot.chat.screens.controls:takes_latecomers", "bot._moved.chat.buttons:late_join"
    ),
    "bot.chat.scores": "bot.chat.features.scores",
    "bot.chat.scores:stats": Adapted(
        "bot.chat.features.scores:stats", "bot._moved.chat.desk:stats"
    ),
    "bot.chat.scores:leaderboard": Adapted(
        "bot.chat.features.scores:leaderboard", "bot._moved.chat.desk:leaderboard"
    ),
    "bot.chat.seating": "bot.chat.features.lobby",
    **_each("bot.chat.seating", "bot.chat.features.lobby", "join join_late", _HANDLER),
    **_each("bot.chat.seating", "bot.chat.features.opening", "rematch", _HANDLER),
    "bot.chat.tokens": "bot.chat.api.tokens",
    "bot.chat.voice": "bot.chat.screens.voice",
    "bot.chat.voice:line": Adapted(
        "bot.chat.screens.voice:line", "bot._moved.chat.outbound:voice_line"
    ),
    "bot.chat.voice:channel_of": "bot.chat.features.hosting:voice_channel_of",
    "bot.chat.voice:someone_moved": "bot.chat.inbound.guild_events:voice_changed",
    "bot.chat.wire": "bot.chat.api.patches",
    **_each("bot.chat.wire", "bot.chat.api.failures", "NETWORK_ERRORS describe"),
    **_each("bot.chat.wire", "bot.chat.api.rate_limit", "Pacer tidying"),
}
