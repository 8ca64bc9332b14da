"""A simulated robot and its agent: ros2 launch agentos sim_bringup.launch.py scene:=FILE."""

from launch.actions import DeclareLaunchArgument, LogInfo, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from agentos_cloud_sync.sync import hub_client
from agentos_core.files import validate
from agentos_core.isolation import claim_domain, loopback_environment
from agentos_core.nodes import ENVIRONMENT, PACKAGES, RESPAWN_S, WITH_A_HUB
from agentos_core.paths import DEMO_SCENE
from agentos_core.settings import Settings
from launch import LaunchContext, LaunchDescription, LaunchDescriptionEntity


def nodes(context: LaunchContext) -> list[LaunchDescriptionEntity]:
    given = {name: context.launch_configurations[name] for name in Settings.model_fields}
    settings = validate(Settings, given, "launch arguments")
    if settings.hub:
        hub_client(settings).close()
    domain, claim = claim_domain()
    # The claim must last for as long as the launch does.
    context.extend_globals({f"agentos_domain_{domain}": claim})
    parameters = {
        name: ParameterValue(value, value_type=str) if isinstance(value, str) else value
        for name, value in settings.model_dump().items()
    }
    started = [
        Node(
            package=package,
            executable=node,
            namespace=settings.name,
            parameters=[parameters],
            additional_env=ENVIRONMENT | loopback_environment(domain),
            output="screen",
            on_exit=Shutdown(reason=f"{node} exited") if node in PACKAGES else None,
            respawn=node not in PACKAGES,
            respawn_delay=RESPAWN_S,
        )
        for node, package in (PACKAGES | (WITH_A_HUB if settings.hub else {})).items()
    ]
    return [LogInfo(msg=f"SIM {settings.name}: on loopback, with ROS_DOMAIN_ID={domain}"), *started]


def generate_launch_description() -> LaunchDescription:
    defaults = Settings(scene=str(DEMO_SCENE)).model_dump()
    arguments = [
        DeclareLaunchArgument(
            name, default_value=str(defaults[name]), description=field.description
        )
        for name, field in Settings.model_fields.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=nodes)])
