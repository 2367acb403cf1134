"""Events and settings as JSON. An event is stored under its tag, never a Python name."""

import msgspec

from bot.store.rows import Preferences
from engine.events import Event
from engine.rules import Rules

VERSION = 1  # Of the event format. It is stored with each event.

_decoder = msgspec.json.Decoder[Event](Event)


def kind(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def encode(value: Event | Rules | Preferences) -> str:
    return msgspec.json.encode(value).decode()


def decode(version: int, text: str | bytes) -> Event:
    if version != VERSION:
        raise ValueError(f"Event format {version} is not known.")
    return _decoder.decode(text)


def decode_rules(text: str) -> Rules:
    return msgspec.json.decode(text, type=Rules)


def decode_preferences(text: str) -> Preferences:
    return msgspec.json.decode(text, type=Preferences)
