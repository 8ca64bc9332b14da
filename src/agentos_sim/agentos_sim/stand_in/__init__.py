"""A simulated Go2 that speaks the SDK's protocol on loopback, for a dry run."""
