"""The voice benchmark."""
