# What the verifier was asked, and what it found from the observation before.
Condition[] conditions
float64 since
string problem  # Empty if every condition was seen to hold.
bool unconfirmed
