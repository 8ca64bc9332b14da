# As a line of `agentos memory add`.
string id
string text
string time
string session
string speaker
string place
string image
string caption
string video
Detection[] detections
string kind
float64 confidence 1.0
