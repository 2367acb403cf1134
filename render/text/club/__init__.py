"""What is said of tournaments and seasons."""
