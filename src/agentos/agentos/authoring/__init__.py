"""Making scene files: rooms from a map, what is out of reach, and edits that keep the rest."""
