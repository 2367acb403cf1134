"""Computer seats. Each sees its own `SeatView` and nothing more."""
