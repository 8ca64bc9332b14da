"""The Unitree Go2: a driver and a guard, each in a process of its own, and the bridge's handle."""
