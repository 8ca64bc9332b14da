"""What goes on in the simulated world by itself: people's walks, and timed events."""
