"""How fast the stand-in Go2 is stopped when something goes wrong, and whether it stays so."""

import agentos_ros.interfaces  # noqa: F401  Without ROS, this says what to install.
