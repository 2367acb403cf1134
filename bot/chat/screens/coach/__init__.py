"""What the coach says: hints, reviews and the daily decisions."""
