"""The foundations page: from a sample space to Bayes' theorem, in exact fractions."""
