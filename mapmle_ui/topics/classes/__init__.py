"""The parts of the classes page."""
