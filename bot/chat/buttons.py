"""Buttons and menus, and their ids, which sit in old messages for ever and so never change.

An id is `v1:table:name`, or `v1:table:number:name` where it belongs to one turn or page, and may
end in `:detail`. One that belongs to no table has `me` in the table's place.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.chat.screens.message import Item

_ID = re.compile(r"v1:([0-9a-f]{12}|me):(?:([0-9]{1,9}):)?([a-z][a-z0-9-]*)(?::([a-z0-9-]+))?")
NO_TABLE = "me"
GAME = "game-"  # Begins the name of a dealer's choice.
AHEAD = "ahead-"  # Begins the name of a move in advance.


class Action(StrEnum):
    """The names of all but moves and games."""

    JOIN = "join"
    LEAVE = "leave"
    DEAL = "deal"
    ADD_COMPUTER = "add-computer"
    REMOVE_COMPUTER = "remove-computer"
    MY_CARDS = "my-cards"
    REMATCH = "rematch"
    HINT = "hint"
    REVIEW = "review"
    REVIEW_BACK = "review-back"
    REVIEW_ON = "review-on"

    MORE = "more"
    BACK = "back"
    STEP_AWAY = "step-away"
    JOIN_LATE = "join-late"
    REBUY = "rebuy"
    SHOW = "show"
    UNPLAN = "unplan"
    SETTINGS = "settings"
    PREFER = "prefer"
    FORGET = "forget"
    REMEMBER = "remember"

    PAUSE = "pause"
    RESUME = "resume"
    ADD_HANDS = "add-hands"
    LAST_ROUND = "last-round"
    SEAT_COMPUTER = "seat-computer"
    ASK_REMOVE = "ask-remove"
    REMOVE = "remove"
    KEEP = "keep"
    PASS_HOST = "pass-host"

    OPTIONS = "options"
    LATE_JOINING = "late-joining"
    REBUYS = "rebuys"
    DOUBLING = "doubling"
    RESERVE = "reserve"
    INVITE_ONLY = "invite-only"
    OPEN_TO_ALL = "open-to-all"
    LEVEL = "level"
    ALLOW_HINTS = "allow-hints"
    FORBID_HINTS = "forbid-hints"
    VOICE = "voice"
    MY_VOICE = "my-voice"

    RULES = "rules"
    PICK_GAME = "pick-game"
    PICK_MIX = "pick-mix"
    PRESET = "preset"
    LAST_RULES = "last-rules"
    SWITCH = "switch"
    ASK_STAKES = "ask-stakes"
    STAKES = "stakes"
    ASK_NAME = "ask-name"
    SAVE_RULES = "save-rules"
    DELETE_RULES = "delete-rules"

    PREVIOUS = "previous"
    NEXT = "next"
    PREVIOUS_HAND = "previous-hand"
    NEXT_HAND = "next-hand"
    DOWNLOAD = "download"


class Press(NamedTuple):
    table_id: str
    name: str
    number: int = 0
    detail: str = ""

    def __str__(self) -> str:
        parts = "v1", self.table_id, str(self.number or ""), self.name, self.detail
        return ":".join(filter(None, parts))


def parse(custom_id: str) -> Press | None:
    found = _ID.fullmatch(custom_id)
    return Press(found[1], found[3], int(found[2] or 0), found[4] or "") if found else None


def button(
    press: Press, label: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Item:
    return discord.ui.Button(label=label, style=style, custom_id=str(press), disabled=not enabled)


def menu(
    press: Press, prompt: str, options: Sequence[discord.SelectOption], least: int = 1
) -> Item:
    """Return a menu for one choice, or for any number from `least` if that is more than one."""
    most = len(options) if least > 1 else 1
    return discord.ui.Select(
        custom_id=str(press),
        placeholder=prompt,
        options=list(options),
        min_values=least,
        max_values=most,
    )
