"""Checks on the real Discord what the bot assumes of it, and leaves nothing behind."""
