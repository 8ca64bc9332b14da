string layer
bool passed
float64 seconds
