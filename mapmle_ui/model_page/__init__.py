"""The one page that draws any model."""
