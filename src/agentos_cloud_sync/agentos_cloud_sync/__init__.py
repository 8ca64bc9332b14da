"""cloud_sync: shares what is public through a fleet hub, and that hub."""
