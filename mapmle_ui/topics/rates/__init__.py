"""The page for rates of events."""
