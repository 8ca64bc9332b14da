"""Isaac Sim as a physics back end, and scenes as USD. Nothing here has been run in Isaac Sim."""
