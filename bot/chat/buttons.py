"""Buttons and menus, and their ids, which sit in old messages for ever and so never change.

An id is `v1:table:name`, or `v1:table:number:name` where it belongs to one turn or page.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.chat.notes import Item, Rows
from bot.tables import Scene
from engine.facts import WAGERS, Choice, Move, Turn
from engine.variants import VARIANTS
from render.words import button_label

_ID = re.compile(r"v1:([0-9a-f]{12}):(?:([0-9]{1,9}):)?([a-z0-9-]+)")
GAME = "game-"  # Begins the name of a dealer's choice.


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

    OPTIONS = "options"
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

    def __str__(self) -> str:
        return ":".join(filter(None, ("v1", self.table_id, str(self.number or ""), self.name)))


def parse(custom_id: str) -> Press | None:
    found = _ID.fullmatch(custom_id)
    return Press(found[1], found[3], int(found[2] or 0)) if found else None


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


def lobby(scene: Scene) -> Rows:
    def of(action: Action, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Item:
        return button(Press(scene.row.id, action), label, style)

    for_all = [
        of(Action.JOIN, "Join", ButtonStyle.success),
        of(Action.LEAVE, "Leave"),
        of(Action.DEAL, "Deal", ButtonStyle.primary),
    ]
    computers = [of(Action.ADD_COMPUTER, "Add computer")]
    if any(seat.level for seat in scene.view.seats):
        computers.append(of(Action.REMOVE_COMPUTER, "Remove computer"))
    return [
        for_all,
        [*computers, of(Action.RULES, "House rules"), of(Action.OPTIONS, "Host options")],
    ]


def moves(table_id: str, turn: Turn | None) -> list[Item]:
    number, options = (turn.number, turn.options) if turn else (0, ())
    return [
        button(Press(table_id, o.move, number), button_label(o), _style(o.move)) for o in options
    ]


def board(table_id: str, turn: Turn | None, hints: bool) -> Rows:
    hint = [button(Press(table_id, Action.HINT), "Hint")] if hints else []
    # My cards is on the bottom row, which stays under the thumb when the moves come and go.
    return [moves(table_id, turn), [button(Press(table_id, Action.MY_CARDS), "My cards"), *hint]]


def games(table_id: str, choice: Choice) -> Rows:
    offered = [
        button(
            Press(table_id, GAME + game, choice.number),
            VARIANTS[game].name,
            ButtonStyle.primary if game == choice.default else ButtonStyle.secondary,
        )
        for game in choice.games
    ]
    return [offered[start : start + 4] for start in range(0, len(offered), 4)]


def ending(table_id: str, solo: bool) -> Rows:
    review = [button(Press(table_id, Action.REVIEW), "Review")] if solo else []
    return [[button(Press(table_id, Action.REMATCH), "Rematch", ButtonStyle.primary), *review]]


def _style(move: Move) -> ButtonStyle:
    if move is Move.FOLD:
        return ButtonStyle.danger
    return ButtonStyle.primary if move in WAGERS else ButtonStyle.success
