"""Buttons made from an id and a label, before each was declared as a `Control`."""

from collections.abc import Sequence
from enum import StrEnum

import discord
from discord import ButtonStyle

from bot.chat.features import FEATURES
from bot.chat.screens import controls
from bot.chat.screens.buttons import Control, Item, Press, row
from bot.tables import Scene

GAME = "game-"
AHEAD = "ahead-"

_NAMES = """
    join leave deal add-computer remove-computer my-cards rematch hint review review-back
    review-on more back step-away join-late rebuy show unplan settings prefer forget remember
    pause resume add-hands last-round seat-computer ask-remove remove keep pass-host options
    late-joining rebuys doubling reserve invite-only open-to-all level allow-hints forbid-hints
    voice my-voice rules pick-game pick-mix preset last-rules switch ask-stakes stakes ask-name
    save-rules delete-rules previous next previous-hand next-hand download
"""
Action = StrEnum("Action", {n.upper().replace("-", "_"): n for n in _NAMES.split()})  # type: ignore[misc]


def button(
    press: Press, label: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Item:
    control = Control(press.name, label, style)
    return control.button(press.table_id, press.number, press.detail, enabled=enabled)


def menu(
    press: Press, prompt: str, options: Sequence[discord.SelectOption], least: int = 1
) -> Item:
    name = f"{press.name}:{press.detail}" if press.detail else press.name
    return Control(name, prompt).menu(press.table_id, options, press.number, least=least)


def of(scene: Scene, action: str, when: object = True) -> list[Item]:
    declared = {control.name: control for feature in FEATURES for control in feature.handlers}
    return row(scene.row.id, {declared[action]: when})


def late_join(scene: Scene) -> list[Item]:
    return row(scene.row.id, {controls.JOIN_LATE: controls.takes_latecomers(scene)})
