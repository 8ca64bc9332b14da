# Conditions that must hold together.
Condition[] conditions
