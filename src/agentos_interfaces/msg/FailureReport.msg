string root_cause
string detail
uint32 plan
uint32[] affected_steps  # From 1.
string fix  # repair, replan or ask_for_help.
string suggestion
