# What memory took in, other than an observation.
float64 unix_time
Record[] added
Thing[] adopted
string[] doubted
