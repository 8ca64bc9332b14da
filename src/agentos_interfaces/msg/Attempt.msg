Step step
bool ok
