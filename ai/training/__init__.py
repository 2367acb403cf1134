"""Trains the expert's strategies by regret minimisation. Nothing here runs at a table."""
