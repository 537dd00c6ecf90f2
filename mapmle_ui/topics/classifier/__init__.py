"""The classifier page: the MAP as regularised training."""
