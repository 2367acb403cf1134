"""A Discord on loopback, for what simcord lacks: real time, a real process, and real failures."""
