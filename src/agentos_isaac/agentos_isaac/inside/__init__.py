"""The script that runs inside Isaac Sim, on its Python and with its libraries alone."""
