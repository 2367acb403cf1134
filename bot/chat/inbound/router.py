"""Sends every click and form to whatever handles it."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord

from bot.chat import buttons
from bot.chat.buttons import AHEAD, GAME, NO_TABLE, Action
from bot.chat.features import (
    coaching,
    forgetting,
    history,
    hosting,
    house_rules,
    lobby,
    more,
    playing,
    preferences,
)
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.request import Handler, Request
from bot.chat.inbound.responder import Desk
from bot.chat.screens.message import Note
from bot.tables import NoSuchTable
from engine.facts import Intent, Move
from engine.variants import VARIANTS

# These change the message that they are on, or leave that to the table.
_IN_PLACE: dict[str, Handler] = {
    **dict.fromkeys(Move, playing.move),
    **dict.fromkeys((GAME + key for key in VARIANTS), playing.choose_game),
    **dict.fromkeys((AHEAD + intent for intent in Intent), playing.plan),
    Action.UNPLAN: playing.plan,
    Action.SHOW: playing.show,
    Action.STEP_AWAY: more.step_away,
    Action.PAUSE: more.pause,
    Action.RESUME: more.resume,
    Action.ADD_HANDS: more.add_hands,
    Action.LAST_ROUND: more.last_round,
    Action.SEAT_COMPUTER: more.seat_the_computer,
    Action.ASK_REMOVE: more.ask_remove,
    Action.REMOVE: more.remove,
    Action.KEEP: more.panel,
    Action.PASS_HOST: more.pass_host,
    Action.LATE_JOINING: hosting.set_late_joining,
    Action.REBUYS: hosting.set_rebuys,
    Action.DOUBLING: hosting.set_doubling,
    Action.JOIN: lobby.join,
    Action.LEAVE: lobby.leave,
    Action.DEAL: lobby.deal,
    Action.ADD_COMPUTER: lobby.add_computer,
    Action.REMOVE_COMPUTER: lobby.remove_computer,
    Action.REMATCH: lobby.rematch,
    Action.RESERVE: hosting.reserve,
    Action.INVITE_ONLY: hosting.set_invite_only,
    Action.OPEN_TO_ALL: hosting.set_invite_only,
    Action.LEVEL: hosting.pick_level,
    Action.ALLOW_HINTS: hosting.set_hints,
    Action.FORBID_HINTS: hosting.set_hints,
    Action.REVIEW_BACK: coaching.review,
    Action.REVIEW_ON: coaching.review,
    Action.VOICE: hosting.pick_voice,
    Action.MY_VOICE: hosting.link_my_voice,
    Action.PICK_GAME: house_rules.pick_game,
    Action.PICK_MIX: house_rules.pick_mix,
    Action.PRESET: house_rules.pick_preset,
    Action.LAST_RULES: house_rules.use_last_rules,
    Action.SWITCH: house_rules.flip_switch,
    Action.STAKES: house_rules.set_stakes,
    Action.SAVE_RULES: house_rules.save,
    Action.DELETE_RULES: house_rules.delete,
    Action.PREVIOUS: history.turn_to,
    Action.NEXT: history.turn_to,
    Action.PREVIOUS_HAND: history.turn_to,
    Action.NEXT_HAND: history.turn_to,
}
# These are answered by a private message of their own.
_APART: dict[str, Handler] = {
    Action.MY_CARDS: playing.my_cards,
    Action.MORE: more.panel,
    Action.BACK: playing.come_back,
    Action.REBUY: playing.rebuy,
    Action.JOIN_LATE: lobby.join_late,
    Action.HINT: coaching.hint,
    Action.REVIEW: coaching.review,
    Action.OPTIONS: hosting.panel,
    Action.RULES: house_rules.panel,
    Action.DOWNLOAD: history.download,
}
# These belong to no table, and are always on a private message, which they replace.
_PERSONAL: dict[str, Callable[[Desk, discord.Interaction], Awaitable[Note]]] = {
    Action.SETTINGS: preferences.panel,
    Action.PREFER: preferences.prefer,
    Action.FORGET: forgetting.confirm,
    Action.REMEMBER: forgetting.cancel,
}
_FORMS: dict[str, Callable[[Request], Awaitable[discord.ui.Modal]]] = {
    Action.ASK_STAKES: house_rules.stakes_form,
    Action.ASK_NAME: house_rules.name_form,
}


async def handle(desk: Desk, interaction: discord.Interaction) -> None:
    """Answer any click at all, even one on a button that is no longer there."""
    press = buttons.parse(cast(dict[str, Any], interaction.data).get("custom_id", ""))
    name = press.name if press else ""

    async def request() -> Request:
        assert press is not None
        row = await desk.tables.row(press.table_id)
        request = await Request.about(desk, interaction, row, press)
        if row.guild_id != interaction.guild_id:
            # Only a player's own DM can speak for a table in a server.
            if interaction.guild_id or request.player not in (await request.scene()).people:
                raise NoSuchTable
        elif row.in_dm and row.channel_id != interaction.channel_id:
            raise NoSuchTable
        return request

    async def form() -> discord.ui.Modal:
        return await _FORMS[name](await request())

    async def work() -> Note | None:
        if press and press.table_id == NO_TABLE and name in _PERSONAL:
            return await _PERSONAL[name](desk, interaction)
        if handler := _IN_PLACE.get(name) or _APART.get(name):
            return await handler(await request())
        raise Problem("I do not know that button. `/stud table` brings back the live board.")

    if name in _FORMS:
        await desk.ask(interaction, form)
    else:
        await desk.serve(interaction, work, in_place=name not in _APART)
