"""The scene's maps and Nav2's: they must be the same, and keepout zones must reach Nav2."""

from pathlib import Path
from typing import Any

import numpy as np
from nav_msgs.msg import OccupancyGrid

from agentos_core.occupancy import Grid, read_occupancy
from agentos_core.scene import Site
from agentos_core.scene_file import map_files
from agentos_core.settings import Settings
from agentos_ros.link import Link
from agentos_ros.sensors import ros_package
from agentos_ros.topics import LATCHED, grid_message, planar

_MASK_TOPIC, _OCCUPIED = "/keepout_filter_mask", 65
_MOST_DIFFERENT = 0.01
"""Of the occupied cells."""


class Maps:
    def __init__(self, link: Link, settings: Settings, site: Site, floor: str) -> None:
        self._site, self._topic = site, settings.map_topic
        self.files = map_files(Path(settings.scene))
        self._served: Any = None
        self._problem = ""
        self._mask = link.node.create_publisher(OccupancyGrid, _MASK_TOPIC, LATCHED)
        kind = ros_package("nav2_msgs.msg", "navigation:=nav2").CostmapFilterInfo
        info = kind(type=0, filter_mask_topic=_MASK_TOPIC, base=0.0, multiplier=1.0)
        link.node.create_publisher(kind, "/costmap_filter_info", LATCHED).publish(info)
        self.show(floor)
        link.node.create_subscription(OccupancyGrid, self._topic, self._take, LATCHED)

    def show(self, floor: str) -> None:
        self._floor, self._own = floor, read_occupancy(self.files[floor])
        level = self._site.floors[floor]
        self._mask.publish(grid_message(level.grid, 100 * level.keepout))
        self._take(self._served)

    def problem(self) -> str:
        return self._problem

    def _take(self, served: Any) -> None:
        self._served = served
        if served is None:
            self._problem = f"there is no map on {self._topic}; `agentos doctor` says why"
        elif how := self._difference(served):
            own = self.files[self._floor].name
            self._problem = f"the map on {self._topic} is not the scene's {own}: {how}"
        else:
            self._problem = ""

    def _difference(self, served: Any) -> str:
        info, own = served.info, self._own
        grid = Grid(
            planar(info.origin.position, info.origin.orientation),
            info.resolution,
            (info.height, info.width),
        )
        if grid.shape != own.grid.shape or not np.isclose(grid.resolution, own.grid.resolution):
            return "its size differs"
        if not np.allclose(grid.origin, own.grid.origin, atol=1e-3):
            return "its origin differs"
        occupied = np.asarray(served.data).reshape(grid.shape) >= _OCCUPIED
        differ = (occupied & own.free).sum() + (own.occupied & ~occupied).sum()
        return "its walls differ" if differ > _MOST_DIFFERENT * own.occupied.sum() else ""
