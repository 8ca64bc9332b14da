"""Where the gate's verdicts are published. Apart from the node, which would import the physics."""

VERDICTS = "gate/verdicts"
VERDICTS_KEPT = 32
"""A message holds one verdict, and a late reader wants all those of the latest decision."""
