bool approved
Plan plan
LayerResult[] layers
string layer  # With step (from 1) and reason: where a plan was rejected.
uint32 step
string reason
string ticket  # Good once, for this plan while what it relies on is unchanged.
Motion[] motions
float64 robot_s
uint32 worlds
string[] notes
Moment[] rollout  # What happened in the nominal world, or in the one where the plan failed.
