"""A server of simulation_interfaces on MuJoCo, with Isaac Sim's rules and AgentOS's script.

python simulation_server.py [QUIRK]. As a careless one would, it publishes /cmd_vel and /clock.
"""

import re
import sys
import time
from pathlib import Path

from geometry_msgs.msg import Twist
from pxr import Gf, Usd, UsdGeom
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from simulation_interfaces import srv
from simulation_interfaces.msg import EntityState, Result, SimulationState
from usd_physics import Physics

from agentos_isaac.inside.director import Director
from agentos_isaac.inside.node import Services

STOPPED, PLAYING, PAUSED = (
    getattr(SimulationState, f"STATE_{name}") for name in ("STOPPED", "PLAYING", "PAUSED")
)
SERVED = ("GetCurrentWorld", "LoadWorld", "ResetSimulation", "SetSimulationState", "SpawnEntity")


class Refusal(Exception):
    pass


def usd_file(uri, response):
    if Path(uri).suffix not in (".usd", ".usda", ".usdc", ".usdz"):
        raise Refusal(response.UNSUPPORTED_FORMAT, "only a USD file, by its URI")
    if not Path(uri).is_file():
        raise Refusal(response.RESOURCE_PARSE_ERROR, f"there is no {uri}")
    return uri


class Server:
    def __init__(self, quirk):
        self.quirk, self.director = quirk, Director()
        self.script = Services(self.director)
        self.stage, self.uri, self.physics, self.state = (
            Usd.Stage.CreateInMemory(),
            "",
            None,
            STOPPED,
        )
        self.spawned, self.under_way = [], False
        node = self.script.node
        for kind in (*SERVED, "StepSimulation", "GetEntitiesStates"):
            name = re.sub(r"(?<!^)(?=[A-Z])", "_", kind).lower()
            node.create_service(getattr(srv, kind), f"/{name}", self.answering(getattr(self, name)))
        self.velocity = node.create_publisher(Twist, "/cmd_vel", 10)
        self.clock = node.create_publisher(Clock, "/clock", 10)

    def answering(self, handle):
        def answer(request, response):
            response.result.result = Result.RESULT_OK
            try:
                handle(request, response)
            except Refusal as refusal:
                response.result.result, response.result.error_message = refusal.args
            return response

        return answer

    def run(self):
        print("ready", flush=True)
        while True:
            self.script.answer(0.02)
            if self.state == PLAYING:
                self.frame()

    def frame(self):
        self.director.between_frames(self.stage)
        for pair in self.physics.frame():
            if self.quirk != "numb":
                self.director.touched(*pair)
        self.director.stepped()
        self.director.between_frames(self.stage)

    def switch(self, state):
        if state == STOPPED:
            self.physics = None
            self.director.clear()
        elif self.state == STOPPED:
            self.physics = Physics(self.stage)
        self.state = state

    def get_current_world(self, _, response):
        if not self.uri:
            raise Refusal(response.NO_WORLD_LOADED, "no world is loaded")
        response.world.world_resource.uri = self.uri

    def load_world(self, request, response):
        if self.state == PLAYING:
            raise Refusal(Result.RESULT_OPERATION_FAILED, "it is playing")
        self.switch(STOPPED)
        self.stage, self.uri = Usd.Stage.Open(usd_file(request.uri, response)), request.uri

    def reset_simulation(self, *_):
        """Whatever the scope, it removes what was spawned, and then plays."""
        self.switch(STOPPED)
        while self.spawned:
            self.stage.RemovePrim(self.spawned.pop())
        self.switch(PLAYING)

    def set_simulation_state(self, request, response):
        if (self.state, request.state.state) == (STOPPED, PAUSED):
            raise Refusal(response.INCORRECT_TRANSITION, "it is stopped")
        self.switch(request.state.state)

    def spawn_entity(self, request, response):
        if self.state != STOPPED:
            raise Refusal(Result.RESULT_INCORRECT_STATE, "the physics would not see it")
        if self.stage.GetPrimAtPath(request.name):
            raise Refusal(response.NAME_NOT_UNIQUE, "the name is taken")
        prim, at = self.stage.DefinePrim(request.name), request.initial_pose.pose.position
        prim.GetReferences().AddReference(usd_file(request.uri, response))
        UsdGeom.Xformable(prim).AddTranslateOp().Set(Gf.Vec3d(at.x, at.y, at.z))
        self.spawned.append(request.name)
        response.entity_name = request.name

    def step_simulation(self, request, _):
        if self.state != PAUSED:
            raise Refusal(Result.RESULT_INCORRECT_STATE, "it steps only while it is paused")
        if not request.steps:
            raise Refusal(Result.RESULT_OPERATION_FAILED, "steps must be positive")
        frames = {"short": max(request.steps - 1, 1), "idle": 0}.get(self.quirk, request.steps)
        for _ in range(frames):
            self.frame()
        time.sleep(self.quirk == "slow")
        forward = Twist()
        forward.linear.x = 0.5
        self.velocity.publish(forward)
        self.clock.publish(Clock(clock=Time(seconds=self.physics.data.time).to_msg()))
        if self.physics.data.time > 1 and not self.under_way:
            self.under_way = True
            print("under way", flush=True)

    def get_entities_states(self, request, response):
        wanted = re.compile(request.filters.filter)
        for path in filter(wanted.search, (str(prim.GetPath()) for prim in self.stage.Traverse())):
            state = EntityState()
            at, turn, twist = state.pose.position, state.pose.orientation, state.twist
            found = self.physics.state(path).tolist()
            at.x, at.y, at.z, turn.w, turn.x, turn.y, turn.z = found[:7]
            twist.linear.x, twist.linear.y, twist.linear.z = found[7:10]
            twist.angular.x, twist.angular.y, twist.angular.z = found[10:]
            response.entities.append(path)
            response.states.append(state)


if __name__ == "__main__":
    Server("".join(sys.argv[1:])).run()
