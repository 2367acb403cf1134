"""What each release offered, and the tests that hold later ones to it."""
