"""The parts of the coin page."""
