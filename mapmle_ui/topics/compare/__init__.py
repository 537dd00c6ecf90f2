"""The page that compares and ranks groups."""
