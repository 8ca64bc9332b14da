"""The console: a robot in a browser."""
