"""Where a person's cards go, and in what form."""

from enum import Enum, auto
from typing import NamedTuple

from bot.store.rows import Mentions, Preferences


class Place(Enum):
    DM = auto()
    CHANNEL = auto()  # Privately, in the table's own channel.
    BOARD = auto()  # At a table in a DM, whose board has only one reader.


class Destination(NamedTuple):
    place: Place
    in_words: bool
    slow_turns_by_dm: bool  # Whether their turns in a slow game come by DM, wherever cards go.


def destination(preferences: Preferences, *, in_dm: bool, dms_open: bool = True) -> Destination:
    """Decide for one person at one table. `in_dm` is whether the table itself is in a DM."""
    if in_dm and not preferences.words_only:
        place = Place.BOARD
    elif preferences.cards_in_channel or not dms_open:
        place = Place.CHANNEL
    else:
        place = Place.DM
    muted = preferences.mentions is Mentions.NEVER
    return Destination(place, preferences.words_only, dms_open and not muted)
