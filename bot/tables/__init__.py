"""Where commands meet the store. State goes no further than here: callers get views."""

from bot.tables.submit import ChannelTaken, Deal, Frozen, NoSuchTable, Scene, Tables

__all__ = ["ChannelTaken", "Deal", "Frozen", "NoSuchTable", "Scene", "Tables"]
