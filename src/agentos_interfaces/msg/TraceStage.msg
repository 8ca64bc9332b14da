string name
float64 ms
int64 nodes
string note
Score[] scores
