"""Numbers and users' text, written for the screen."""
