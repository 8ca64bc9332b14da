# A skill's account of one step.
string status  # As in Report.
string message
string[] found
string[] tried
Attempt[] attempts
Trail[] trails
Verdict[] verdicts  # On any motion that recovery added.
bool as_proved  # If not, the rest of the plan needs a new proof.
