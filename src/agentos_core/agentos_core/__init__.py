"""Scenes, maps, goals, plans, skill declarations and the protocols between the parts."""
