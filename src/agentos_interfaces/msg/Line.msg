uint64 number
string phase  # An event's, or: request, verdict, result.
string text
bool ok
string run  # The name of the task's folder.
string outcome  # Of a result.
Verdict[<=1] verdict
