"""The language benchmark, and the labelled sentences that it shares with training."""
