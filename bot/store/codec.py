"""Events as JSON. Each is stored under its own tag, never under a Python name."""

import msgspec

from engine.events import Event

VERSION = 1  # Of the event format. It is stored with each event.

_decoder = msgspec.json.Decoder[Event](Event)


def kind(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def encode(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def decode(version: int, text: str) -> Event:
    if version != VERSION:
        raise ValueError(f"Event format {version} is not known.")
    return _decoder.decode(text)
