string predicate
string[] args
