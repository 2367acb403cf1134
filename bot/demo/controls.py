"""Finds the button or menu that was tapped, in messages that may have changed since."""

from collections.abc import Iterable, Mapping
from typing import Any

from simcord.backend.models import Message
from simcord.preview._action_plans import _component_key, _component_paths


def locate(messages: Iterable[Message], tap: Mapping[str, Any]) -> dict[str, str | None]:
    """Return the control's address as it is now, which is empty if it has gone.

    simcord addresses a control by its position, which an edit may have given to another. So it is
    looked up by its id, in the tapped message or, if that was posted again, in a later one.
    """
    tapped = str(tap.get("target_id"))
    if tapped.isdecimal() and tap.get("custom_id"):
        later = [message for message in messages if message.id >= int(tapped)]
        later.sort(key=lambda message: (message.id != int(tapped), -message.id))
        for message in later:
            if key := _key(message, tap["custom_id"]):
                return {"target_id": str(message.id), "control_key": key}
    return {"target_id": None, "control_key": None}


def _key(message: Message, custom_id: object) -> str | None:
    for index, row in enumerate(message.components):
        for path, control in _component_paths(row, str(index)):
            if control.get("custom_id") == custom_id and not control.get("disabled"):
                return _component_key(control, path, message.id)
    return None
