"""From an interaction, or another of Discord's events, to its handler."""
