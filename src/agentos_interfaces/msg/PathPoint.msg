float64 time
float64 x
float64 y
string floor
