"""Events and settings as JSON. An event is stored under its tag, never a Python name."""

import msgspec

from bot.store.rows import Preferences
from engine.events import Event
from engine.rules import Rules
from engine.tournament.events import Event as TournamentEvent

VERSION = 1  # Of the event format. It is stored with each event.

_decoder = msgspec.json.Decoder[Event](Event)
_tournament_decoder = msgspec.json.Decoder[TournamentEvent](TournamentEvent)


def kind(event: Event | TournamentEvent | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def encode(value: Event | TournamentEvent | Rules | Preferences) -> str:
    return msgspec.json.encode(value).decode()


def decode(version: int, text: str | bytes) -> Event:
    _check(version)
    return _decoder.decode(text)


def decode_for_a_tournament(version: int, text: str | bytes) -> TournamentEvent:
    _check(version)
    return _tournament_decoder.decode(text)


def decode_rules(text: str) -> Rules:
    return msgspec.json.decode(text, type=Rules)


def decode_preferences(text: str) -> Preferences:
    return msgspec.json.decode(text, type=Preferences)


def _check(version: int) -> None:
    if version != VERSION:
        raise ValueError(f"Event format {version} is not known.")
