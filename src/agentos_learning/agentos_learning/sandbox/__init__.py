"""A text sandbox on the product's skill declarations, with a Gymnasium-style interface."""

from agentos_learning.sandbox.building import world_for
from agentos_learning.sandbox.environment import Sandbox
from agentos_learning.sandbox.tasks import drawn_world, worlds_for
from agentos_learning.sandbox.world import LEVELS, Task, World

__all__ = ["LEVELS", "Sandbox", "Task", "World", "drawn_world", "world_for", "worlds_for"]
