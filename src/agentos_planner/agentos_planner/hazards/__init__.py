"""Refusing dangerous instructions before any planning."""

from agentos_planner.hazards.screen import HazardScreen

__all__ = ["HazardScreen"]
