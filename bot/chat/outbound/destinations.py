"""Applies `destination` to a person, with what only the chat layer knows of their DMs."""

from bot.store.rows import Person, TableRow
from bot.tables.destination import Destination, destination


class Destinations:
    def __init__(self, has_dms: bool) -> None:
        self.has_dms = has_dms  # A stand-in for Discord may have none.

    def of(self, person: Person, row: TableRow) -> Destination:
        dms_open = self.has_dms and not person.dm_closed
        return destination(person.preferences, in_dm=row.in_dm, dms_open=dms_open)
