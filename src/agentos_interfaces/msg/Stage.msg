# Conditions that must hold together.
Condition[] conditions
Condition[<=1] test  # If there is one, the stage counts only if it comes out as wanted.
bool wanted true
