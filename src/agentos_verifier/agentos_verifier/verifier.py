"""The verifier: a condition holds only if the robot has seen it hold."""

from agentos_core.conditions import first_unmet, unseen
from agentos_core.goal import Condition
from agentos_core.protocols import Finding, Memory
from agentos_core.robot import Observer
from agentos_core.scene import Scene, Site

_CLOCK_WENT_BACK = "the simulator was started anew, so the belief is stale; restart memory_node too"


class ObservingVerifier:
    def __init__(self, site: Site, robot: Observer, memory: Memory) -> None:
        self._site, self._robot, self._memory = site, robot, memory
        self._believed_until = 0.0

    def verify(self, conditions: tuple[Condition, ...], since: float) -> Finding:
        earlier, observation = self._believed_until, self._robot.observe()
        scene = Scene(self._site, self._memory.record(observation))
        self._believed_until, unready = scene.belief.time, observation.unready
        # Memory drops an observation that is older than its belief. Only a race may excuse that.
        if observation.time < min(earlier, scene.belief.time):
            unready = _CLOCK_WENT_BACK
        fresh = scene.with_facts(*(fact for fact in scene.belief.facts if fact.time > since))
        problem = "the robot has fallen" if observation.fallen else first_unmet(conditions, fresh)
        problem = unready or problem
        doubt = "" if problem else _doubt(conditions, scene, since)
        return Finding(problem or doubt, scene.belief, observation.simulated, bool(doubt), unready)


def _doubt(conditions: tuple[Condition, ...], scene: Scene, since: float) -> str:
    for condition in conditions:
        for name in unseen(condition, scene, since):
            return f"{condition} is not confirmed: the robot has not seen {name}"
        subject = scene.things.get(condition.args[0])
        if subject and subject.moving:
            return f"{condition} is not confirmed: {subject.name} has not come to rest"
    return ""
