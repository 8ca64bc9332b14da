"""The processes that a launch file starts."""

import os
from pathlib import Path
from typing import Any

from ament_index_python import get_package_share_directory
from launch.actions import (
    GroupAction,
    IncludeLaunchDescription,
    LogInfo,
    SetEnvironmentVariable,
    Shutdown,
)
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from agentos.bringup.nav2 import LIFECYCLE, nav2_overrides
from agentos_core.isolation import claim_domain, loopback_environment
from agentos_core.nodes import (
    BRIDGE,
    ENVIRONMENT,
    RESPAWN_S,
    WITH_A_STAND_IN,
    helpers,
    watched,
)
from agentos_core.paths import SHARE
from agentos_core.registry import Entry
from agentos_core.scene_file import scene_for
from agentos_core.settings import Settings

_CONFIG = SHARE / "config"


def agent(context: Any, settings: Settings) -> list[Any]:
    if settings.hub:
        from agentos_cloud_sync.sync import hub_client

        hub_client(settings).close()
    if settings.bag:
        from agentos_core.bag.writing import check_unused

        check_unused(Path(settings.bag))
    launch = _Launch(context, settings)
    started = [launch.ours(node, module) for node, module in watched(settings.hardware).items()]
    started += [
        launch.ours(node, module, needed=False) for node, module in helpers(settings).items()
    ]
    if settings.hardware != "none" and settings.nav2 and settings.navigation == "nav2":
        started += launch.nav2()
    return launch.around(started)


def mapping(context: Any, settings: Settings) -> list[Any]:
    launch = _Launch(context, settings)
    slam = Path(get_package_share_directory("slam_toolbox"), "launch", "online_async_launch.py")
    arguments = {"slam_params_file": str(_CONFIG / "slam.yaml"), "use_sim_time": "false"}
    variables = [SetEnvironmentVariable(*each) for each in launch.environment.items()]
    included = IncludeLaunchDescription(str(slam), launch_arguments=arguments.items())
    teleop = launch.ours("go2_teleop", watched(settings.hardware)[BRIDGE])
    return launch.around([teleop, GroupAction([*variables, included])])


class _Launch:
    def __init__(self, context: Any, settings: Settings) -> None:
        self._scene = scene_for(settings)
        domain = (
            _claim(context) if settings.simulated else int(os.environ.get("ROS_DOMAIN_ID") or 0)
        )
        if settings.stand_in:
            settings = settings.model_copy(update={"sdk_domain": _claim(context)})
        self._settings, self._entry = settings, Entry.of(settings, domain)
        self.environment = ENVIRONMENT | (
            loopback_environment(domain) if self._entry.loopback else {}
        )

    def around(self, started: list[Any]) -> list[Any]:
        """With whatever else the settings ask for."""
        settings, entry = self._settings, self._entry
        where = "on loopback" if entry.loopback else "open to your network"
        actions = [LogInfo(msg=f"{entry}: {where}, with ROS_DOMAIN_ID={entry.domain}"), *started]
        if settings.stand_in:
            actions += [self.ours(node, module) for node, module in WITH_A_STAND_IN.items()]
        if settings.hardware != "none" and settings.description:
            urdf = Path(self._scene.site.profile.urdf).read_text("utf-8")
            parameters = [_literal({"robot_description": urdf})]
            actions.append(
                self._node("robot_state_publisher", "robot_state_publisher", parameters=parameters)
            )
        if settings.rviz:
            view = ["-d", str(_CONFIG / "agentos.rviz")]
            markers = [("/markers", f"/{settings.name}/markers")]
            actions.append(
                self._node("rviz2", "rviz2", arguments=view, remappings=markers, on_exit=None)
            )
        return actions

    def ours(self, node: str, module: str, *, needed: bool = True) -> Any:
        lasting = {} if needed else {"on_exit": None, "respawn": True, "respawn_delay": RESPAWN_S}
        parameters = [_literal(self._settings.model_dump())]
        package = module.partition(".")[0]
        return self._node(
            package, node, namespace=self._settings.name, parameters=parameters, **lasting
        )

    def nav2(self) -> list[Any]:
        """Only what follows a given route: the agent does the planning."""
        settings, overrides = self._settings, nav2_overrides(self._settings, self._scene)
        topics = {
            "/scan": settings.scan_topic,
            "/odom": settings.odom_topic,
            "/map": settings.map_topic,
        }
        remappings = [
            *topics.items(),
            ("cmd_vel", "cmd_vel_nav"),
            ("cmd_vel_checked", settings.nav2_topic),
        ]
        parameters = [str(_CONFIG / "nav2.yaml"), _literal(overrides)]
        nodes = [
            self._node(package, name, parameters=parameters, remappings=remappings)
            for name, package in LIFECYCLE.items()
        ]
        managed = [{"autostart": True, "node_names": list(LIFECYCLE)}]
        return [
            *nodes,
            self._node("nav2_lifecycle_manager", "lifecycle_manager", parameters=managed),
        ]

    def _node(self, package: str, executable: str, **more: Any) -> Any:
        usual = {"on_exit": Shutdown(reason=f"{executable} exited"), "output": "screen"}
        return Node(
            package=package, executable=executable, additional_env=self.environment, **usual | more
        )


def _claim(context: Any) -> int:
    domain, claim = claim_domain()
    # The claim must last for as long as the launch does.
    context.extend_globals({f"agentos_domain_{domain}": claim})
    return domain


def _literal(parameters: dict[str, Any]) -> dict[str, Any]:
    """Launch would read a string as YAML."""
    return {
        name: ParameterValue(value, value_type=str) if isinstance(value, str) else value
        for name, value in parameters.items()
    }
