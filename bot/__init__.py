"""The running bot: storage, timers, delivery and Discord."""

from bot import _moved
from engine._moved import hook as _hook

_hook.install(_moved.MOVED)
