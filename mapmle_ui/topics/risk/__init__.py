"""The risk page: what each estimator costs, in one bet and on average."""
