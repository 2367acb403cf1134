"""Pictures and words, made from views. Nothing here knows Discord."""

from engine._moved import hook as _hook
from render import _moved

_hook.install(_moved.MOVED)
