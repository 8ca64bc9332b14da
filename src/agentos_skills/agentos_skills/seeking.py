"""Finding out where a thing is: looking from another place, and asking a person."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from agentos_core.conditions import STANDING, viewing
from agentos_core.errors import unknown
from agentos_core.geometry import Pose, wrap
from agentos_core.goal import ROBOT, Condition, at, described, description_in
from agentos_core.robot import Ask, Operate, Report
from agentos_core.scene import Scene, Site
from agentos_core.sight import by_camera
from agentos_core.skill import Act, Call, InfeasibleError, Motion, Skill, in_turn
from agentos_core.space import MARGIN, free_space
from agentos_core.viewpoints import areas, viewpoint
from agentos_skills.move import MoveToPose, require_floor, walking
from agentos_skills.navigation.blockers import no_route
from agentos_skills.navigation.routes import find_route
from agentos_skills.navigation.stands import viewpoint_stands

NO_DETECTOR = "this robot does not recognise things by sight"
_NEW_SHARE = 0.88
"""The share of the picture that is new after each turn."""


class _Seeking(Skill):
    def offered(self, scene: Scene) -> bool:
        return self._is_equipped(scene.site) and super().offered(scene)

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        return None if self._is_equipped(scene.site) else NO_DETECTOR

    def _is_equipped(self, site: Site) -> bool:
        return site.detector


class SearchArea(_Seeking):
    """Walk to a numbered viewpoint of a room, looking around on the way, or with a camera there."""

    name = tool = "search_area"
    words = ("area", "viewpoint")
    options = ("speed",)
    cautious = {"speed": MoveToPose.cautious["speed"]}
    needs = (STANDING,)
    effects = (viewing("area", "viewpoint"),)

    def call(self, scene: Scene, **args: str) -> Call:
        area, known = args["area"].strip().lower(), areas(scene.site)
        if area not in known:
            raise InfeasibleError(unknown("area", area, known))
        if not viewpoint(scene.site, area, args["viewpoint"]):
            raise InfeasibleError(f"{area} has viewpoints 1 to {len(known[area].viewpoints)}")
        return super().call(scene, area=area, viewpoint=args["viewpoint"])

    def over_limit(self, call: Call, scene: Scene) -> str | None:
        return super().over_limit(call, scene) or MoveToPose().over_limit(call, scene)

    def rehearse(self, call: Call, scene: Scene) -> tuple[Motion, Scene]:
        area = call.args["area"]
        point, floor = viewpoint(scene.site, area, call.args["viewpoint"]) or ((0, 0), "")
        require_floor(floor, area, call, scene)
        stands = partial(viewpoint_stands, point)
        route = find_route(free_space(scene), scene.belief.pose, stands(scene))
        if route is None:
            raise no_route(area, scene, call.shunned, stands)
        walk = walking(route, area, scene, call.options.get("speed"))
        turns = [replace(walk, route=turn) for turn in _turns(route[-1], scene)]
        return Motion((walk, *turns)), scene.with_pose((walk, *turns)[-1].route[-1])

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        if len(motion.walks) == 1:
            return act(motion.walks[0])
        return in_turn(act, *(each for walk in motion.walks for each in (walk, Operate("look"))))

    def _is_equipped(self, site: Site) -> bool:
        return site.detector or by_camera(site)


def _turns(start: Pose, scene: Scene) -> list[tuple[Pose, ...]]:
    """Turns on the spot that show a camera all round, as far as the body has room for them."""
    if not by_camera(scene.site):
        return []
    space, here, turns = free_space(scene), start, list[tuple[Pose, ...]]()
    count = math.ceil(math.tau / (_NEW_SHARE * scene.site.profile.camera_fov))
    for _ in range(count - 1):
        turned = here._replace(yaw=wrap(here.yaw + math.tau / count))
        if space.gap_along(here, turned) < MARGIN:
            break
        turns.append((here, turned))
        here = turned
    return turns or [(start,)]


class AskPerson(_Seeking):
    """Ask a person where a thing or someone is. `about` is a name, or a description."""

    name = tool = "ask_person"
    parameters = {"person": ("person",)}
    words = ("about",)
    needs = (at(ROBOT, "person"),)

    def call(self, scene: Scene, **args: str) -> Call:
        words = args["about"].strip().lower()
        about = words if words in scene.things else described(words)
        asked = Condition("asked", (args["person"], about))
        return replace(super().call(scene, **args), effects=(asked,))

    def ways(self, condition: Condition, scene: Scene) -> Iterator[Call]:
        if condition.predicate == "asked":
            person, about = condition.args
            yield self.call(scene, person=person, about=description_in(about) or about)

    def run(self, call: Call, motion: Motion, act: Act) -> Report:
        person, about = call.effects[0].args
        what = description_in(about) or about.replace("_", " ")
        return act(Ask(person, f"I am looking for: {what}. Where should I look?", about=about))
