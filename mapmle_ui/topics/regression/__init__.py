"""The page on curve fitting."""
