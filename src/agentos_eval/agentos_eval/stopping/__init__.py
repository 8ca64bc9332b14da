"""How fast the stand-in Go2 is stopped when something goes wrong, and whether it stays so."""
