"""The page on naive Bayes."""
