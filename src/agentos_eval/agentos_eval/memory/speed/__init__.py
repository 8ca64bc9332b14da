"""Speed from a thousand records to a million."""
