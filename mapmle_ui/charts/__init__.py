"""Pure functions from the core's numbers to plotly figures, and the live component that shows them."""
