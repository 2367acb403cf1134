"""The rules of stud, with no I/O, clock or randomness of their own."""

from engine import _moved
from engine._moved import hook as _hook
from engine._moved import sentences as _sentences

_hook.install(_moved.MOVED)
_sentences.install()
