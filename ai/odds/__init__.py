"""Each hand's share of the pot, by dealing out the rest many times."""
