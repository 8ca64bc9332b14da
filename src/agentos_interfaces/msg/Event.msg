# As the feedback of ExecuteTask.
string phase
string text
bool ok
