"""`/stud settings`: each person's own choices, which follow them to every table."""

from contextlib import suppress
from typing import Any, NamedTuple, cast

import discord
from msgspec.structs import replace

from bot.chat.buttons import NO_TABLE, Action, Press, menu
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.responder import Desk
from bot.chat.screens.message import Note, lines
from bot.store.rows import Mentions, Preferences
from engine import commands as cmd
from engine.errors import Refusal


class _Offer(NamedTuple):
    value: object
    label: str
    meaning: str


_MENUS = {
    "cards_in_channel": {
        "dm": _Offer(False, "Cards: by DM", "A picture on third and seventh street"),
        "channel": _Offer(True, "Cards: in the channel", "A private panel under the board"),
    },
    "words_only": {
        "pictures": _Offer(False, "Show: pictures", "Every picture has alt text"),
        "words": _Offer(True, "Show: words only", "For screen readers, with a longer clock"),
    },
    "two_colours": {
        "four": _Offer(False, "Deck: four colours", "Blue diamonds and green clubs"),
        "two": _Offer(True, "Deck: two colours", "Red and black, in your own pictures"),
    },
    "mentions": {
        "at-once": _Offer(Mentions.AT_ONCE, "Turn mentions: at once", "On every turn"),
        "delayed": _Offer(Mentions.AFTER_A_DELAY, "Turn mentions: after a delay", "Of ten seconds"),
        "never": _Offer(Mentions.NEVER, "Turn mentions: never", "Nor a DM in a 24 h game"),
    },
}


async def panel(desk: Desk, interaction: discord.Interaction) -> Note:
    person = await desk.people.find(interaction.user.id)
    preferences = person.preferences if person else Preferences()
    closed = person is not None and person.dm_closed
    if closed:
        preferences = replace(preferences, cards_in_channel=True)
    menus = []
    for number, (setting, offers) in enumerate(_MENUS.items(), 1):
        options = [
            discord.SelectOption(
                label=label,
                value=key,
                description=meaning,
                default=value == getattr(preferences, setting),
            )
            for key, (value, label, meaning) in offers.items()
        ]
        prompt = options[0].label.partition(":")[0]
        menus.append([menu(Press(NO_TABLE, Action.PREFER, number), prompt, options)])
    text = lines(
        "**Your settings**, for every table. Each change is saved at once.",
        "I could not DM you. Once you allow DMs, choose them here again." * closed,
    )
    return Note(text, rows=menus)


async def prefer(desk: Desk, interaction: discord.Interaction) -> Note:
    picked = cast(dict[str, Any], interaction.data).get("values", ())
    changes = {s: o[key].value for s, o in _MENUS.items() for key in picked if key in o}
    if not changes:
        raise Problem("That choice is no longer on offer. Use `/stud settings` for a fresh panel.")
    person = await desk.people.enrol(interaction.user.id)
    preferences = replace(person.preferences, **changes)
    await desk.people.note_preferences(person.user_id, preferences)
    if "dm" in picked:
        await desk.people.note_dm(person.user_id, person.dm_channel_id, closed=False)
    for row in await desk.tables.live_with(person.player):
        with suppress(Refusal):
            await desk.tables.submit(row.id, cmd.SetNeeds(person.player, preferences.needs))
    return await panel(desk, interaction)
