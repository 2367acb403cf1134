"""Everything that speaks Discord. It sees tables only through their views."""
