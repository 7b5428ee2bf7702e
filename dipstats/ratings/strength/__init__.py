"""One Bayesian fit of skills and handicaps to the whole history."""
