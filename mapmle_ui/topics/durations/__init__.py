"""The parts of the durations page."""
