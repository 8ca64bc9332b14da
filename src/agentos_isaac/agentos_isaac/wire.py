"""What the client and the script inside Isaac Sim agree on. It imports nothing of AgentOS's."""

from collections.abc import Sequence

ORDERS, CONTACTS = "/agentos/orders", "/agentos/contacts"
"""Services of the script. Isaac Sim's Python has no custom messages, so these use ROS's own."""
END_OF_TICK = "end of tick"

Value = bool | Sequence[float]
Orders = dict[str, Value]
"""For one tick: new values for attributes of the stage, by path."""
Contacts = list[tuple[str, str]]
"""Of one tick: the paths of colliders that touched."""

ROBOT = "Robot"
JOINTS = "agentos:joints"
WALK = "agentos:walk"
"""Forward, left and turning speed for the walking policy. Empty while the legs stand."""
TARGETS = "agentos:targets"
"""For each of JOINTS: a standing leg's angle, or a wheel's speed."""
LEGGED = "agentos:legged"
