"""Tournaments. `director` has their rules and sees no card. `floor` runs it beside the tables."""
