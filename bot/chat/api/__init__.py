"""discord.py itself: its limits, its tokens and our changes to it."""
