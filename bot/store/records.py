"""Rows of the store, as the rest of the bot sees them. None of them holds a card."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules import PlayerId, Rules


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
    FROZEN = "frozen"


@dataclass(frozen=True, slots=True)
class TableRow:
    id: str
    guild_id: int | None
    channel_id: int
    voice_id: int | None = None
    status: str = Status.LOBBY
    seq: int = 0
    due_at: float | None = None

    @property
    def lane(self) -> str:
        return f"channel:{self.channel_id}"

    @property
    def in_dm(self) -> bool:
        return self.guild_id is None


class Kind(StrEnum):
    """What a post does."""

    BOARD = "board"  # Posts the lobby, a street, a result or the end as a new message.
    REFRESH = "refresh"  # Edits the newest of those.
    SHRINK = "shrink"  # Turns the one before it into a line of text.
    WITHDRAW = "withdraw"  # Deletes the one before it.
    RULES_CARD = "rules-card"
    MENTION = "mention"
    UNMENTION = "unmention"
    CARDS = "cards"  # Sends a player their cards.
    CARDS_AGAIN = "cards-again"  # Edits those.


PROMPTS = (Kind.BOARD, Kind.REFRESH, Kind.MENTION)
TIDYING = (Kind.SHRINK, Kind.WITHDRAW, Kind.UNMENTION)


@dataclass(frozen=True, slots=True)
class Post:
    table_id: str
    kind: Kind
    seq: int  # The event as of which it is drawn.
    lane: str  # Posts in one lane go in order. No lane waits for another.
    not_before: float
    player: PlayerId | None = None
    id: int = 0

    @property
    def nonce(self) -> str:
        """Lets Discord drop a repeat, should the bot die between sending and noting it."""
        return f"{self.table_id}-{self.id:x}"


Slots = dict[str, int | None]
"""Message ids by the job they do for a table, such as "board". None empties a slot."""


@dataclass(frozen=True, slots=True)
class Person:
    player: PlayerId
    user_id: int
    dm_channel_id: int | None
    dm_closed: bool
    solo_game: str | None
    solo_level: str | None
    solo_opponents: int | None
    solo_hands: int | None
    last_rules: Rules | None


@dataclass(frozen=True, slots=True)
class SavedRules:
    id: int
    name: str
    player: PlayerId | None
    rules: Rules
