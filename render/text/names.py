"""Players' names, made safe to print."""

import unicodedata
from collections.abc import Mapping, Sequence

from engine.rules import PlayerId
from engine.views import PublicSeat, PublicView

Names = Sequence[str]
"""A name for each seat, in order."""

COMPUTERS = ("Anchor", "Badger", "Comet", "Dune", "Ember", "Falcon", "Garnet", "Harbour")
LONGEST = 32
_STACKED_MARKS = 2  # Vietnamese needs two. More only spill over the lines above and below.
_JOINERS = "\u200c\u200d"  # Invisible, but Persian and emoji are misspelt without them.


def seat_names(view: PublicView, people: Mapping[PlayerId, str]) -> list[str]:
    """Name every seat. A person who has a computer's name gets their seat's number after it."""
    computers = {s.number: computer_name(s) for s in view.seats if s.level is not None}
    taken = {name.casefold() for name in computers.values()}
    names = []
    for seat in view.seats:
        name = clean(people.get(seat.player, "")) or unnamed_seat(seat.number)
        if name.casefold() in taken:
            name = f"{name} ({seat.number + 1})"
        names.append(computers.get(seat.number, name))
    return names


def computer_name(seat: PublicSeat) -> str:
    """Name a computer from its id alone: computer-1 is Anchor, and computer-9 is Anchor 2."""
    _, _, digits = seat.player.rpartition("-")
    index = max(0, int(digits) - 1) if digits.isdecimal() else seat.number
    lap, place = divmod(index, len(COMPUTERS))
    return f"{COMPUTERS[place]} {lap + 1}" if lap else COMPUTERS[place]


def speakable(name: str) -> str:
    """Leave out emoji, which a screen reader would spell out every time."""
    kept = (c for c in name if unicodedata.category(c) not in ("So", "Sk") and c != "\ufe0f")
    return clean("".join(kept)) or name


def clean(name: str) -> str:
    """Keep a name on one line, reading one way, and of a sensible length."""
    kept, marks = [], 0
    for char in unicodedata.normalize("NFC", " ".join(name.split())):
        kind = unicodedata.category(char)
        if kind in ("Cc", "Cf", "Cs") and char not in _JOINERS:
            continue
        marks = marks + 1 if kind in ("Mn", "Me", "Cf") else 0
        if marks <= _STACKED_MARKS:
            kept.append(char)
    return "".join(kept).strip(" " + _JOINERS)[:LONGEST]


def in_alt_text(name: str, longest: int = LONGEST) -> str:
    return name[:longest]


def unnamed_seat(number: int) -> str:
    return f"Seat {number + 1}"
