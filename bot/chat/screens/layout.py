"""Fits any number of controls into the five rows of five that Discord allows."""

import math
from collections.abc import Sequence
from typing import Any

import discord

from bot.chat.screens.buttons import NO_TABLE, Control, Item, Rows

ROWS = 5
WIDTH = 5
OPTIONS = 25  # In a menu.

# Each of its values is the id of a button that there was no room for.
OVERFLOW = Control("overflow", "Choose…")


def lay_out(groups: Rows) -> list[Sequence[Item]]:
    """Give each group even rows of its own. If they are too many, the largest become menus."""
    laid_out = [_split(group, WIDTH) for group in groups if group]
    menus = 0
    while sum(map(len, laid_out)) > ROWS:
        largest = max(laid_out, key=len)
        buttons = [item for row in largest for item in row if isinstance(item, discord.ui.Button)]
        if len(largest) == 1 or not buttons:
            raise ValueError(f"{len(laid_out)} groups of controls do not fit in one message.")
        largest.clear()
        for part in _split(buttons, OPTIONS):
            menus += 1
            largest.append([_as_a_menu(part, menus)])
    return [row for rows in laid_out for row in rows]


def _split(items: Sequence[Any], most: int) -> list[Sequence[Any]]:
    size = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _as_a_menu(buttons: Sequence[discord.ui.Button[Any]], number: int) -> Item:
    options = [discord.SelectOption(label=b.label or "", value=b.custom_id or "") for b in buttons]
    return OVERFLOW.menu(NO_TABLE, options, number)
