"""Where the released names of `engine` are now. `engine/_moved/hook.py` explains the table."""

from engine._moved.hook import Table

MOVED: Table = {}
