"""Speech and camera."""
