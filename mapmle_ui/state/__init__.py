"""A page's settings: their types, their links, and the one way to edit them."""
