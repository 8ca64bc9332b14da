"""English read by rule, with no model: names, times and stated facts."""
