"""What each tool does to a world. Needs and effects come from the skills' own declarations."""

from collections import Counter
from collections.abc import Callable, Iterable

from agentos_core.conditions import aside
from agentos_core.goal import ROBOT, ROOM, Condition, at
from agentos_core.plan import Step
from agentos_core.skill import HELD
from agentos_learning.sandbox.episode import Feedback
from agentos_learning.sandbox.facts import Facts
from agentos_learning.sandbox.world import Entry, World
from agentos_planner.student.actions import KINDS, SKILLS, Action, parameter_of
from agentos_planner.student.view import Note

OK = Feedback("ok")
_HOLDING = Condition("holding", (ROBOT,))
_ROOMS_SUGGESTED = 2
_COMPASS = {(1, 0): "east", (-1, 0): "west", (0, 1): "north", (0, -1): "south"}
_CAUSES = {"slip": "it slipped", "reach": "just out of reach", "stuck": "it will not move"}


class Controller:
    """`belief` changes only by what a tool reports."""

    def __init__(self, world: World) -> None:
        self.world, self.truth = world, Facts(world, world.things)
        self.belief = Facts(world, {**world.things, **world.believed})
        self.wanted: tuple[Condition, ...] = ()
        """The stage that the agent is at."""
        self.declined: set[str] = set()
        self._triggers = {(each.verb, each.name): each for each in world.triggers}
        self._failures: Counter[str] = Counter()
        self._searched: set[str] = set()
        self._asked: set[str] = set()
        self._tools: dict[str, Callable[[str], Feedback]] = {
            "move": self._move, "search": self._search, "query": self._look, "ask": self._ask,
            "request": self._request,
        }  # fmt: skip

    def note(self, name: str) -> Note:
        belief = self.belief
        room, thing = belief.room_of(name), belief.things.get(name, Entry(ROOM, ""))
        state, behind = thing.state if room else "lost", room and belief.first_barrier(room)[1]
        key, button = thing.key * (state == "locked"), thing.button * (state != "open")
        trouble = self._failures[name], name in self.declined
        note = Note(name, thing.kind, state, key, button, behind, *trouble)
        if behind or not room:
            return note
        if thing.at == ROBOT or belief.holds(at(ROBOT, name)):
            return note._replace(place="held" if thing.at == ROBOT else "here")
        return note._replace(place="close" if len(belief.route(room)) <= 1 else "far")

    def leads(self) -> list[Note]:
        def effort(room: str) -> tuple[bool, int]:
            return bool(self.belief.first_barrier(room)[1]), len(self.belief.route(room))

        rooms = sorted((r for r in self.world.cells if r not in self._searched), key=effort)
        leads = dict.fromkeys({self.world.persona.name} - self._asked, "may know")
        leads |= dict.fromkeys(rooms[:_ROOMS_SUGGESTED], "not searched")
        return [self.note(name)._replace(state=state) for name, state in leads.items()]

    def step_for(self, action: Action) -> Step:
        """With the arguments that the action leaves out."""
        verb, name = action
        if verb not in SKILLS or self._misfit(action):
            return Step(verb, {"target": name} if name else {})
        skill = SKILLS[verb]
        args = {"skill": skill.name} if skill.name != skill.tool else {}
        args |= {parameter_of(verb): name} if name else {}
        if verb == "request":
            goal = str(self._favour(name))
            args = {"message": f"I need help: {goal}", "person": self.world.persona.name}
            args["goal"] = goal
        return Step(skill.tool, args | self._implied(verb, name))

    def run(self, action: Action) -> Feedback:
        verb, name = action
        if cause := self._misfit(action):
            return Feedback("invalid", cause)
        needs, effects = self._declared(verb, name)
        needs.sort(key=lambda need: need.predicate == "unlocked")  # it is felt only from close by
        if unmet := next((need for need in needs if not self.truth.holds(need)), None):
            self._feel_the_gripper()
            self._see(unmet.args[:1] if unmet.predicate == "unlocked" else (), felt=True)
            return Feedback("unready", _lack(unmet))
        if verb in self._tools:
            return self._tools[verb](name)
        fault = self._fault(verb, name)
        if fault in _CAUSES:
            self._failures[name] += 1
            return Feedback("failed", _CAUSES[fault])
        del self._failures[name]
        for facts in (self.belief,) if fault == "silent" else (self.belief, self.truth):
            for effect in effects:
                facts.bring_about(effect)
        return OK

    def _misfit(self, action: Action) -> str:
        verb, name = action
        if verb not in KINDS:
            return "there is no such tool"
        if (KINDS[verb] or name) and self.truth.kind(name) not in KINDS[verb]:
            return "that is not for this tool"
        if verb == "open" and self.truth.things[name].button:
            return "it opens by its button"
        if verb == "unlock" and not self.truth.things[name].key:
            return "it has no lock"
        return "it is in the gripper" if name and name == self.belief.held else ""

    def _fault(self, verb: str, name: str) -> str:
        trigger = self._triggers.get((verb, name))
        if not (trigger and trigger.times):
            return ""
        if trigger.kind in ("slip", "silent"):
            self._triggers[verb, name] = trigger._replace(times=trigger.times - 1)
        return trigger.kind

    def _implied(self, verb: str, name: str) -> dict[str, str]:
        if verb == "unlock":
            return {"key_id": self.belief.things[name].key}
        if verb == "push" and (way := self.world.ways.get(beyond := self.belief.things[name].at)):
            (x, y), (from_x, from_y) = self.world.cells[beyond], self.world.cells[way.origin]
            return {"direction": _COMPASS[x - from_x, y - from_y]}
        if verb == "tell":
            told = (c.args[1] for c in self.wanted if c.predicate == "told" and c.args[0] == name)
            return {"message": next(told, "Hello.")}
        return {"search": {"viewpoint": "1"}, "ask": {"about": self._lost() or name}}.get(verb, {})

    def _declared(self, verb: str, name: str) -> tuple[list[Condition], list[Condition]]:
        skill, args = SKILLS[verb], {parameter_of(verb): name, **self._implied(verb, name)}
        args[HELD] = self.belief.held
        needs, effects = (
            [Condition(c.predicate, tuple(args.get(term, term) for term in c.args)) for c in each]
            for each in (skill.needs, skill.effects)
        )
        # The product works these out from geometry.
        if verb in ("inspect", "tell"):
            needs.append(at(ROBOT, name))
        effects += [Condition("told", (name, args["message"]))] if verb == "tell" else []
        effects += [aside(name)] if verb == "push" else []
        return [_HOLDING if "" in need.args else need for need in needs], effects

    def _move(self, name: str) -> Feedback:
        if not (room := self.belief.room_of(name)):
            return Feedback("missing", "it is lost")
        if barrier := self.belief.first_barrier(room)[1]:
            return Feedback("blocked", f"{barrier} is in the way")
        end, barrier = self.truth.first_barrier(room)
        for facts in (self.truth, self.belief):
            facts.room, facts.near = end, barrier or name * (name != room)
        if barrier:
            self._see([barrier])
            return Feedback("blocked", f"{barrier} is in the way")
        if self.truth.room_of(name) != room:
            self.truth.near = self.belief.near = ""
            self._see([name])
            return Feedback("missing", "it is not there")
        for key, trigger in self._triggers.items():
            if trigger.kind == "reach" and trigger.name == name and self._failures[name]:
                self._triggers[key] = trigger._replace(times=0)
        return OK

    def _search(self, room: str) -> Feedback:
        return feedback if (feedback := self._move(room)) != OK else self._look("")

    def _look(self, _: str) -> Feedback:
        room, lost = self.truth.room, self._lost()
        self._feel_the_gripper()
        here = (n for f in (self.truth, self.belief) for n in f.things if f.room_of(n) == room)
        self._see(list(here))
        self._searched.add(room)
        found = lost and self.belief.things[lost].at
        return Feedback("ok", lost and f"found {lost if found else 'nothing'}")

    def _ask(self, person: str) -> Feedback:
        if not (lost := self._lost()):
            return Feedback("needless", "nothing is lost")
        self._asked.add(person)
        if person != self.world.persona.name or not self.world.persona.knows:
            return Feedback("ok", "does not know")
        self.belief.change(lost, at=self.truth.things[lost].at)
        return Feedback("ok", f"knows where {lost} is")

    def _request(self, name: str) -> Feedback:
        stuck = any(t.name == name and t.kind == "stuck" for t in self._triggers.values())
        if not (stuck and self._failures[name]):
            return Feedback("needless", "try it yourself")
        if not self.world.persona.helps:
            self.declined.add(name)
            return Feedback("declined", "nobody will help")
        del self._failures[name]
        for facts in (self.truth, self.belief):
            facts.bring_about(self._favour(name))
        return OK

    def _favour(self, name: str) -> Condition:
        own = (condition for condition in self.wanted if condition.args[0] == name)
        usual = {"door": Condition("open", (name,)), "obstacle": aside(name)}
        return next(own, usual.get(self.truth.kind(name), Condition("found", (name,))))

    def _see(self, names: Iterable[str], *, felt: bool = False) -> None:
        """A lock has to be felt. What is not in this room is only seen to be gone."""
        for name in list(names):
            true, believed = self.truth.things[name], self.belief.things[name]
            if self.truth.room_of(name) != self.truth.room:
                true = believed._replace(at="")
            elif true.state == "locked" != believed.state and not felt:
                true = true._replace(state="closed")
            self.belief.things[name] = true

    def _feel_the_gripper(self) -> None:
        """What was never picked up is still where it was."""
        for name in filter(None, (self.truth.held, self.belief.held)):
            self.belief.things[name] = self.truth.things[name]

    def _lost(self) -> str:
        return next((name for name, thing in self.belief.things.items() if not thing.at), "")


def _lack(need: Condition) -> str:
    subject, where = need.args[0], need.args[-1]
    if need.predicate == "at":
        return "too far" if subject == ROBOT else f"not holding {subject}"
    causes = {"empty": "gripper is full", "holding": "gripper is empty", "unlocked": "it is locked"}
    return causes.get(need.predicate, f"{where} is not {need.predicate}")
