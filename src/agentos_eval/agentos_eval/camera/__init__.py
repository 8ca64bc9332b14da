"""The camera benchmark."""
