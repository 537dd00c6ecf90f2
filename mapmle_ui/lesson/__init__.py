"""The guided lesson: its steps, and the card that shows one above a page."""
