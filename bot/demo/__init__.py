"""The real bot in simcord's browser preview, which stands in for Discord."""
