"""Giving the place where the robot stands a name, and taking one back. Nothing moves."""

from collections.abc import Callable, Sequence
from functools import partial

from agentos_core.goal import ROOM
from agentos_core.language import Name, Reading
from agentos_core.namings import MAX_NAMINGS, Naming, identifier
from agentos_core.protocols import Memory
from agentos_core.scene import Room, Scene
from agentos_planner.execution import Execution
from agentos_planner.language.place_names import Christening, read_christening
from agentos_planner.language.wording import spoken
from agentos_planner.language.words import term


class _Declined(Exception):
    """The message says why."""


def naming_in(
    sentence: str, scene: Scene, memory: Memory, *, lasting: bool, busy: bool
) -> Callable[[Execution], Reading] | None:
    """What to do once the robot has looked where it is; None for a sentence of another sort."""
    wish = _wish_in(sentence, scene.names)
    if not wish or (busy and wish.goes_on):  # the rest may be a change that cannot wait
        return None
    return partial(_carry_out, wish, memory=memory, lasting=lasting)


def naming_read(sentence: str, names: Sequence[Name]) -> Reading | None:
    """What `naming_in` would be asked to do, where there is no robot to do it."""
    if not (wish := _wish_in(sentence, names)):
        return None
    deed = f"gives the name '{wish.given}' to the place where I stand" if wish.given else ""
    message = f"That {deed or 'takes back the name of a place'}. Nothing moves."
    return Reading("answer", None, message, form="naming")


def _wish_in(sentence: str, names: Sequence[Name]) -> Christening | None:
    def is_a_room(name: str) -> bool:
        return any(each.kind == ROOM for each in _bearers(name, names))

    return read_christening(sentence, is_a_room)


def _carry_out(wish: Christening, run: Execution, memory: Memory, *, lasting: bool) -> Reading:
    """All of the wish, or none of it."""
    scene, said = run.scene, []
    try:
        if run.unready and wish.only_here:
            raise _Declined(f"I cannot be sure where I am: {run.unready}.")
        if wish.withdrawn is not None:
            scene, words = _withdraw(wish.withdrawn, scene, only_here=wish.only_here)
            said.append(words)
        if wish.given:
            here = _here(scene)
            if wish.corrects and here and here.given and not _bearers(wish.given, scene.names):
                scene, words = _withdraw("", scene, only_here=True)
                said.append(words)
            scene, words = _give(wish.given, scene, lasting=lasting)
            said.append(words)
    except _Declined as reason:
        return Reading("unsupported", None, str(reason))
    if scene.site.namings != run.scene.site.namings:
        memory.name_places(tuple(naming.fact for naming in scene.site.namings))
        run.look((), 0.0)
    said += ["I have done nothing about the rest; please say that again."] * wish.goes_on
    here = _here(run.scene) if wish.given else None
    return Reading(
        "answer", None, " ".join(said), things=(here.name,) if here else (), form="naming"
    )


def _give(name: str, scene: Scene, *, lasting: bool) -> tuple[Scene, str]:
    belief, namings, the_name = scene.belief, scene.site.namings, spoken(name, {})
    bearers, around = _bearers(name, scene.names), _around(scene)
    if any(each.name in around for each in bearers):
        return scene, f"Yes, I am in {the_name}."
    if bearers:
        raise _Declined(_taken(name, bearers[0], scene))
    if len(namings) >= MAX_NAMINGS:
        raise _Declined(
            f"I keep {MAX_NAMINGS} names of places at most; put some in the scene file."
        )
    point = round(belief.pose.x, 3), round(belief.pose.y, 3)
    after, before = scene.with_namings(*namings, Naming(name, belief.floor, point)), _here(scene)
    room = after.site.room_at(point, belief.floor)
    if not room:
        raise _Declined("I am in a doorway or a gap between rooms. Tell me again further inside.")
    how = f"I have made it a room of {room.polygon.area:.0f} square metres"
    how = f"That is another name for {spoken(before.called, {})}" if before else how
    if lasting:
        return after, f"This is {the_name} from now on. {how}."
    return after, f"This is {the_name}, until I am shut down; --remember would keep that. {how}."


def _taken(name: str, bearer: Name, scene: Scene) -> str:
    if bearer.kind != ROOM:
        return f"'{name}' already means the {bearer.kind} {bearer.name}. Choose another name."
    if _naming_of(name, scene):
        advice = f"If that is wrong, say 'forget the name {name}', and then tell me again."
        return f"I already know {spoken(name, {})} as another place. {advice}"
    advice = "Choose another name, or change the file."
    return f"In the scene file '{name}' is the room {bearer.name}, and I am not in it. {advice}"


def _withdraw(name: str, scene: Scene, *, only_here: bool) -> tuple[Scene, str]:
    if not name:
        if not ((here := _here(scene)) and here.given):
            raise _Declined("Nobody has given this place a name.")
        name = here.called
    bearers, naming = _bearers(name, scene.names), _naming_of(name, scene)
    if only_here and not any(each.name in _around(scene) for each in bearers):
        return scene, f"I do not take this for {spoken(name, {})}."
    if not naming:
        source = "is from the scene file; change it there" if bearers else "is no name that I know"
        raise _Declined(f"'{name}' {source}.")
    kept = (each for each in scene.site.namings if each != naming)
    return scene.with_namings(*kept), f"I have forgotten the name '{naming.name}'."


def _here(scene: Scene) -> Room | None:
    return scene.site.room_at(scene.belief.pose.xy, scene.belief.floor)


def _around(scene: Scene) -> tuple[str, ...]:
    return scene.site.rooms_around([scene.belief.pose.xy], [scene.belief.floor])[0]


def _bearers(name: str, names: Sequence[Name]) -> list[Name]:
    return [n for n in names if any(_same(name, form) for form in (n.name, *n.aliases))]


def _naming_of(name: str, scene: Scene) -> Naming | None:
    return next((each for each in scene.site.namings if _same(name, each.name)), None)


def _same(one: str, other: str) -> bool:
    """As an order would take them: "room one" is room_1, and the "store room" the storeroom."""
    a, b = term(one), term(other)
    alike = ("".join(a.words), a.labels) == ("".join(b.words), b.labels)
    return alike or identifier(one) == identifier(other)
