"""Adaptors for the released names of `bot.chat`."""
