"""The ROS client of Isaac Sim, in the process that `link` starts."""

import time
from collections.abc import Sequence
from typing import Any

import rclpy
from rcl_interfaces.msg import Parameter, ParameterType, ParameterValue
from rcl_interfaces.srv import GetParameters, SetParametersAtomically
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from simulation_interfaces import srv
from simulation_interfaces.msg import Result, SimulationState

from agentos_core.children import to_parent
from agentos_core.errors import UnavailableError
from agentos_isaac import wire

_SIMULATOR = {
    "/get_current_world": srv.GetCurrentWorld,
    "/load_world": srv.LoadWorld,
    "/reset_simulation": srv.ResetSimulation,
    "/set_simulation_state": srv.SetSimulationState,
    "/spawn_entity": srv.SpawnEntity,
    "/step_simulation": srv.StepSimulation,
    "/get_entities_states": srv.GetEntitiesStates,
}
_SCRIPT = {wire.ORDERS: SetParametersAtomically, wire.CONTACTS: GetParameters}
_DISCOVERY_S, _POLL_S = 5.0, 0.2
_MOST_IDLE_STEPS = 3


class Client:
    def __init__(self) -> None:
        context = rclpy.Context()
        rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
        node = rclpy.create_node(
            "agentos_client", context=context, enable_rosout=False, start_parameter_services=False
        )
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(node)
        services = _SIMULATOR | _SCRIPT
        self._clients = {name: node.create_client(kind, name) for name, kind in services.items()}

    def find(self) -> None:
        deadline = time.monotonic() + _DISCOVERY_S
        for name, client in self._clients.items():
            if not client.wait_for_service(max(0.0, deadline - time.monotonic())):
                problem = "runs without AgentOS's script" if name in _SCRIPT else "was not found"
                raise UnavailableError(f"{problem}; start it with `agentos isaac`")

    def set_out(self, floor: str, copies: Sequence[tuple[str, str, float, float]]) -> None:
        """Only a stopped simulation takes new bodies: a running one's physics views would break."""
        if self._call("/get_current_world").world.world_resource.uri == floor:
            self._ask("/reset_simulation", scope=srv.ResetSimulation.Request.SCOPE_DEFAULT)
            self._switch(SimulationState.STATE_STOPPED)
        else:
            self._switch(SimulationState.STATE_STOPPED)
            self._ask("/load_world", uri=floor)
        for name, uri, x, y in copies:
            at = srv.SpawnEntity.Request().initial_pose
            at.pose.position.x, at.pose.position.y = x, y
            self._ask("/spawn_entity", name=name, uri=uri, initial_pose=at)
        # A stopped simulation cannot be paused.
        self._switch(SimulationState.STATE_PLAYING)
        self._switch(SimulationState.STATE_PAUSED)

    def play(self, ticks: Sequence[wire.Orders]) -> list[wire.Contacts]:
        """A frame is a tick. Should Isaac Sim play fewer than it is asked to, it is asked again."""
        self._order(ticks)
        played: list[wire.Contacts] = []
        for _ in range(len(ticks) + _MOST_IDLE_STEPS):
            self._ask("/step_simulation", steps=len(ticks) - len(played))
            for value in self._call(wire.CONTACTS).values:
                paths = value.string_array_value
                played.append(list(zip(paths[::2], paths[1::2], strict=True)))
            if len(played) == len(ticks):
                return played
            self._order(())
        raise UnavailableError(f"played {len(played)} ticks where it was asked for {len(ticks)}")

    def states(self, pattern: str) -> dict[str, list[float]]:
        """Position, quaternion, velocity and spin, in the world's frame."""
        request = srv.GetEntitiesStates.Request()
        request.filters.filter = pattern
        found = self._ask("/get_entities_states", filters=request.filters)
        return {
            path: [
                *_xyz(state.pose.position),
                state.pose.orientation.w,
                *_xyz(state.pose.orientation),
                *_xyz(state.twist.linear),
                *_xyz(state.twist.angular),
            ]
            for path, state in zip(found.entities, found.states, strict=True)
        }

    def _order(self, ticks: Sequence[wire.Orders]) -> None:
        parameters = []
        for orders in ticks:
            parameters += [Parameter(name=path, value=_typed(v)) for path, v in orders.items()]
            parameters.append(Parameter(name=wire.END_OF_TICK))
        result = self._call(wire.ORDERS, parameters=parameters).result
        if not result.successful:
            raise UnavailableError(f"has failed in AgentOS's script: {result.reason}")

    def _switch(self, state: int) -> None:
        already = srv.SetSimulationState.Response.ALREADY_IN_TARGET_STATE
        self._ask("/set_simulation_state", already, state=SimulationState(state=state))

    def _ask(self, name: str, /, *tolerated: int, **fields: object) -> Any:
        reply = self._call(name, **fields)
        if reply.result.result not in (Result.RESULT_OK, *tolerated):
            raise UnavailableError(f"refused {name}: {reply.result.error_message}")
        return reply

    def _call(self, name: str, /, **fields: object) -> Any:
        client = self._clients[name]
        reply = client.call_async(client.srv_type.Request(**fields))
        while not reply.done():
            if not client.service_is_ready():
                raise UnavailableError("was lost")
            self._executor.spin_once(_POLL_S)
        return reply.result()


def _xyz(vector: Any) -> tuple[float, float, float]:
    return vector.x, vector.y, vector.z


def _typed(value: wire.Value) -> Any:
    if isinstance(value, bool):
        return ParameterValue(type=ParameterType.PARAMETER_BOOL, bool_value=value)
    return ParameterValue(type=ParameterType.PARAMETER_DOUBLE_ARRAY, double_array_value=value)


def main() -> None:
    with to_parent() as pipe:
        client = Client()
        while True:
            method, arguments = pipe.recv()
            try:
                pipe.send(getattr(client, method)(*arguments))
            except UnavailableError as error:
                pipe.send(error)
            except (AttributeError, AssertionError, ValueError) as error:
                pipe.send(UnavailableError(f"speaks another simulation_interfaces: {error}"))


if __name__ == "__main__":
    main()
