"""Where commands meet the store. State goes no further than here: callers get views."""

from bot.tables.streams import ChannelTaken, Frozen, NoSuchTable
from bot.tables.submit import Deal, Scene, Tables

__all__ = ["ChannelTaken", "Deal", "Frozen", "NoSuchTable", "Scene", "Tables"]
