bool approved
Plan plan
uint64 belief_version
LayerResult[] layers
string layer  # With step (from 1) and reason: where a plan was rejected.
uint32 step
string reason
string ticket  # Good once, for this plan in this version of the belief.
Motion[] motions
float64 robot_s
