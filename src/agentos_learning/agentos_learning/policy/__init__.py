"""Training the student: distillation, SFT, and online RL with GiGPO."""
