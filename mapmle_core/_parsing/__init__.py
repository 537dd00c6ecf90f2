"""What one typed entry or one cell of a file means. Typed text and columns share these rules."""
