int64 node
string signal
float64 value
int64 origin
