"""What is particular to each page."""
