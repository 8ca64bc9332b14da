# Part of every response and result. With any code but NONE, the other fields mean nothing.
uint8 NONE=0
uint8 BAD_INPUT=1
uint8 UNAVAILABLE=2
uint8 NODE_LOST=3

uint8 code
string message
