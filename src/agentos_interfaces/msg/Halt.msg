string reason
bool by_person
