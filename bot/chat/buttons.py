"""Buttons and menus, and their ids, which sit in old messages for ever and so never change.

A move is `v1:table:turn:move`. Anything else is `v1:table:action`, and never goes stale.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.chat.notes import Item, Rows
from bot.tables import Scene
from engine.facts import WAGERS, Move, Turn
from render.names import clean
from render.words import button_label

_ID = re.compile(r"v1:(?P<table>[0-9a-f]{12}):(?:(?P<turn>[0-9]{1,9}):)?(?P<name>[a-z-]+)")


class Action(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    DEAL = "deal"
    ADD_COMPUTER = "add-computer"
    REMOVE_COMPUTER = "remove-computer"
    OPTIONS = "options"
    RESERVE = "reserve"
    INVITE_ONLY = "invite-only"
    OPEN_TO_ALL = "open-to-all"
    VOICE = "voice"
    MY_VOICE = "my-voice"
    MY_CARDS = "my-cards"
    REMATCH = "rematch"


class Press(NamedTuple):
    table_id: str
    what: Action | Move
    turn: int = 0


def parse(custom_id: str) -> Press | None:
    if match := _ID.fullmatch(custom_id):
        table_id, turn, name = match.groups()
        try:
            return Press(table_id, Move(name), int(turn)) if turn else Press(table_id, Action(name))
        except ValueError:
            pass
    return None


def button(
    table_id: str, action: Action, label: str, style: ButtonStyle = ButtonStyle.secondary
) -> Item:
    return discord.ui.Button(label=label, style=style, custom_id=f"v1:{table_id}:{action}")


def lobby(scene: Scene) -> Rows:
    table_id = scene.row.id
    for_all = [
        button(table_id, Action.JOIN, "Join", ButtonStyle.success),
        button(table_id, Action.LEAVE, "Leave"),
        button(table_id, Action.DEAL, "Deal", ButtonStyle.primary),
    ]
    for_host = [button(table_id, Action.ADD_COMPUTER, "Add computer")]
    if any(seat.level for seat in scene.view.seats):
        for_host.append(button(table_id, Action.REMOVE_COMPUTER, "Remove computer"))
    return [for_all, [*for_host, button(table_id, Action.OPTIONS, "Host options")]]


def board(table_id: str, turn: Turn | None) -> Rows:
    # My cards is on the bottom row, which stays under the thumb when the moves come and go.
    return [_moves(table_id, turn) if turn else [], [button(table_id, Action.MY_CARDS, "My cards")]]


def rematch(table_id: str) -> Rows:
    return [[button(table_id, Action.REMATCH, "Rematch", ButtonStyle.primary)]]


def guest_list(scene: Scene, user_ids: Sequence[int]) -> Rows:
    table_id, settings = scene.row.id, scene.view.settings
    menu: Item = discord.ui.UserSelect(
        custom_id=f"v1:{table_id}:{Action.RESERVE}",
        placeholder="Reserve seats for…",
        min_values=0,
        max_values=settings.seats,
        default_values=[discord.Object(user_id) for user_id in user_ids],
    )
    if settings.invite_only:
        return [[menu], [button(table_id, Action.OPEN_TO_ALL, "Open to everyone")]]
    return [[menu], [button(table_id, Action.INVITE_ONLY, "Make invite-only")]]


def voice_menu(table_id: str, voice_id: int | None) -> Item:
    return discord.ui.ChannelSelect(
        custom_id=f"v1:{table_id}:{Action.VOICE}",
        placeholder="Link a voice channel…",
        channel_types=[discord.ChannelType.voice],
        min_values=0,
        default_values=[discord.Object(voice_id)] if voice_id else [],
    )


def voice_offer(table_id: str, channel_name: str) -> Item:
    return button(table_id, Action.MY_VOICE, f"Link {clean(channel_name)}", ButtonStyle.success)


def _moves(table_id: str, turn: Turn) -> list[Item]:
    def style(move: Move) -> ButtonStyle:
        if move is Move.FOLD:
            return ButtonStyle.danger
        return ButtonStyle.primary if move in WAGERS else ButtonStyle.success

    return [
        discord.ui.Button(
            label=button_label(option),
            style=style(option.move),
            custom_id=f"v1:{table_id}:{turn.number}:{option.move}",
        )
        for option in turn.options
    ]
