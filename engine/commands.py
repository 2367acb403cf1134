"""What people and timers ask of a table."""

from msgspec import Struct

from engine.cards import Cards
from engine.facts import Move
from engine.rules import Mix, PlayerId, Rules, Settings


class Open(Struct, frozen=True):
    host: PlayerId
    settings: Settings


class Join(Struct, frozen=True):
    player: PlayerId


class Leave(Struct, frozen=True):
    player: PlayerId
    from_the_lobby: bool = False  # Then it is refused once the match has begun.


class Reserve(Struct, frozen=True):
    """Hold seats for these players, in place of any held before."""

    by: PlayerId
    players: tuple[PlayerId, ...]


class SetInviteOnly(Struct, frozen=True):
    by: PlayerId
    on: bool


class SetRules(Struct, frozen=True):
    by: PlayerId
    rules: Rules


class SetGames(Struct, frozen=True):
    by: PlayerId
    games: tuple[str, ...]
    mix: Mix | None


class SetLevel(Struct, frozen=True):
    by: PlayerId
    level: str


class SetHints(Struct, frozen=True):
    by: PlayerId
    on: bool


class AddComputer(Struct, frozen=True):
    by: PlayerId


class RemoveComputer(Struct, frozen=True):
    by: PlayerId


class Start(Struct, frozen=True):
    by: PlayerId
    deck: Cards


class Act(Struct, frozen=True):
    player: PlayerId
    turn: int
    move: Move


class Choose(Struct, frozen=True):
    player: PlayerId
    turn: int
    game: str


class Close(Struct, frozen=True):
    by: PlayerId | None  # None for a moderator, or for the bot when the channel is gone.


class DealNext(Struct, frozen=True):
    after: int  # The number of the hand that has ended.
    deck: Cards


class Remind(Struct, frozen=True):
    turn: int


class TimeOut(Struct, frozen=True):
    turn: int


class StopClock(Struct, frozen=True):
    turn: int


class RestartClock(Struct, frozen=True):
    turn: int
    outage: float | None = None  # If given, a long clock gets back only these seconds.


class Expire(Struct, frozen=True):
    pass


Setting = SetInviteOnly | SetRules | SetGames | SetLevel | SetHints
LobbyCommand = Join | Reserve | Setting | AddComputer | RemoveComputer
ClockCommand = Remind | TimeOut | StopClock | RestartClock
Command = (
    Open | LobbyCommand | Leave | Start | Act | Choose | Close | DealNext | ClockCommand | Expire
)
