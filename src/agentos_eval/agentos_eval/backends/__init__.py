"""The contract of the gate's physics back ends."""
