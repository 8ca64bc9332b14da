string name
string kind
string at
string room
string state
string by
bool gone
float64 confidence 1.0
