string person  # Empty for the operator.
string message
Condition[<=1] goal  # What to wait for.
Release[<=1] release
string about  # If set, the person is asked where this is.
