"""How the coach thinks. Start at advice.py."""
