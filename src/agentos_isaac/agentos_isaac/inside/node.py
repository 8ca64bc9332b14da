"""The script's two services."""

from typing import Any

import rclpy
from rcl_interfaces.msg import ParameterType, ParameterValue
from rcl_interfaces.srv import GetParameters, SetParametersAtomically
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from agentos_isaac import wire
from agentos_isaac.inside.director import Director


class Services:
    """They are answered only in `answer`, between frames, so nothing here needs a lock."""

    def __init__(self, director: Director) -> None:
        self._director, context = director, rclpy.Context()
        rclpy.init(args=[], context=context, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node("agentos_script", context=context)
        self.node.create_service(SetParametersAtomically, wire.ORDERS, self._orders)
        self.node.create_service(GetParameters, wire.CONTACTS, self._contacts)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)

    def answer(self, wait_s: float = 0.0) -> None:
        self._executor.spin_once(wait_s)

    def _orders(self, request: Any, response: Any) -> Any:
        ticks: list[wire.Orders] = [{}]
        for parameter in request.parameters:
            value = parameter.value
            if parameter.name == wire.END_OF_TICK:
                ticks.append({})
            elif value.type == ParameterType.PARAMETER_BOOL:
                ticks[-1][parameter.name] = value.bool_value
            else:
                ticks[-1][parameter.name] = list(value.double_array_value)
        self._director.order(ticks[:-1])
        response.result.reason = self._director.failure
        response.result.successful = not self._director.failure
        return response

    def _contacts(self, _request: Any, response: Any) -> Any:
        response.values = [
            ParameterValue(
                type=ParameterType.PARAMETER_STRING_ARRAY,
                string_array_value=[path for pair in contacts for path in pair],
            )
            for contacts in self._director.collect()
        ]
        return response
