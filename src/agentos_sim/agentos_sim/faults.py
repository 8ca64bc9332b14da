"""Failures that a scene injects into the simulated robot."""

from collections import Counter
from collections.abc import Sequence

from agentos_core.robot import Command, Follow, Grasp, Report
from agentos_sim.truth import Fault


class Faults:
    def __init__(self, faults: Sequence[Fault]) -> None:
        self._faults = faults
        self._fired: Counter[int] = Counter()

    def strike(self, command: Command, held: str) -> Report | None:
        """The report to give instead of running the command, if a fault hits it."""
        if isinstance(command, Follow):
            tool, names, symptom = "move_to_pose", [command.target], "the legs did not respond"
        elif isinstance(command, Grasp):
            tool, names, symptom = "pick", [command.item], f"the gripper slipped off {command.item}"
        else:
            tool, names, symptom = "place", [command.target, held], "the gripper did not open"
        for index, fault in enumerate(self._faults):
            due = fault.times == "always" or self._fired[index] < fault.times
            if due and fault.tool == tool and fault.target in ("", *names):
                self._fired[index] += 1
                return Report("ok") if fault.silent else Report("failed", symptom)
        return None
