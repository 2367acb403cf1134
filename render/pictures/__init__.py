"""What each picture holds."""
