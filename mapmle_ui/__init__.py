"""What the pages share. Nothing here is public API."""
