"""How long the random tests run. Set THOROUGH=1 for the long runs, after a change to the rules."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))


def runs(quick, thorough):
    return thorough if THOROUGH else quick
