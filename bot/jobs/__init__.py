"""What runs unasked: timers, delivery, retention and the monitor."""
