string item
