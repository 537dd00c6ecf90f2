"""The parts of the hypotheses page."""
