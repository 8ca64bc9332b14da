"""Reading the few numbers of a URDF that gaits and limit checks need."""

import math
from dataclasses import dataclass
from xml.etree import ElementTree

from agentos_core.errors import InputError


@dataclass(frozen=True)
class Joint:
    name: str
    lower: float
    upper: float
    effort: float
    velocity: float


class Urdf:
    def __init__(self, path: str) -> None:
        self._path = path
        try:
            self._robot = ElementTree.parse(path).getroot()
        except ElementTree.ParseError as error:
            raise InputError(f"{path}: not valid XML: {error}") from None

    @property
    def mass(self) -> float:
        return sum(
            float(mass.attrib["value"]) for mass in self._robot.iterfind("link/inertial/mass")
        )

    def numbers(self, path: str, attribute: str) -> list[float]:
        element = self._robot.find(path)
        try:
            return [float(word) for word in element.attrib[attribute].split()]  # type: ignore[union-attr]
        except (AttributeError, KeyError, ValueError):
            raise InputError(f"{self._path}: {path} needs a numeric '{attribute}'") from None

    def origin(self, joint: str) -> list[float]:
        return self.numbers(f"joint[@name='{joint}']/origin", "xyz")

    def sphere_radius(self, link: str) -> float:
        return self.numbers(f"link[@name='{link}']/collision/geometry/sphere", "radius")[0]

    def joint(self, name: str, *, endless: bool = False) -> Joint:
        def limit(field: str) -> float:
            return self.numbers(f"joint[@name='{name}']/limit", field)[0]

        ends = (-math.inf, math.inf) if endless else (limit("lower"), limit("upper"))
        return Joint(name, *ends, limit("effort"), limit("velocity"))
