# As the result of ExecuteTask.
string outcome
string message
string goal
string run_dir
Attempt[] steps
Timing timing
float64[<=1] started_at
FailureReport[] failures
string handoff
string audit_root
string decision
