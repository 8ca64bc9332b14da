"""What each tool does and returns. These may block, and their replies have passed the outlet."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from agentos.agent import Agent
from agentos.harness.vetting import hazard_in, hazard_in_goal
from agentos_cli.mcp_server.jobs import Job
from agentos_cli.mcp_server.outlet import Outlet
from agentos_cli.views import Json, status_json
from agentos_core.errors import InputError
from agentos_core.goal import check_names, parse_goal
from agentos_core.plan import Plan, Step, plan_from
from agentos_core.task import Request, Result

MAX_PLAN_CHARS = 64_000
_ANSWERED = "That was no order. Its answer is not shown here; use the scene and memory tools."
_NEXT = {
    "awaiting_approval": "Nothing moves until a person approves this plan, in the console or with "
    "`agentos approve`. Tell the user, and then call result.",
    "awaiting_confirmation": "A person by the robot must answer this, in the console or with "
    "`agentos reply`. Tell the user, and then call result.",
    "running": "Call result to go on waiting.",
    "needs_input": "Answer with reply. Ask the user if you do not know.",
}


class Answers:
    def __init__(self, agent: Agent, outlet: Outlet) -> None:
        self._agent, self._outlet = agent, outlet

    def status(self) -> Json:
        status = status_json(self._agent)
        if self._outlet.withholds:
            # The summary has the latest event, which may be a memory or what somebody said.
            halt = self._agent.latest_stop() if status["state"] == "stopped" else None
            status["message"] = halt.reason if halt else status["state"]
        return self._outlet.shown(status)

    def memory(self, text: str, k: int, *, ask: bool) -> Json:
        found = self._outlet.recall(self._outlet.meant(text)[0], k, ask=ask).as_json()
        del found["trace"]
        unused = ("node", "score", "confidence")
        evidence = [
            {key: value for key, value in each.items() if value and key not in unused}
            for each in found["evidence"]
        ]
        return found | {"evidence": evidence}

    def check(self, document: Json, goal: str) -> Json:
        """By a judge of its own, which gives no ticket and so displaces none."""
        from agentos_simgate.gate import Judge

        if len(json.dumps(document)) > MAX_PLAN_CHARS:
            raise InputError(f"plan: longer than the limit of {MAX_PLAN_CHARS:,} characters")
        steps = plan_from(document).steps
        texts = [goal, *(v for step in steps for v in step.args.values() if isinstance(v, str))]
        meant: dict[str | float, str] = dict(zip(texts, self._outlet.meant(*texts), strict=True))
        plan = Plan(
            tuple(Step(s.tool, {k: meant.get(v, v) for k, v in s.args.items()}) for s in steps)
        )
        scene = self._agent.scene()
        verdict = Judge()([plan], parse_goal(meant[goal]).renamed(scene.site.given_names), scene)[0]
        return self._outlet.shown(verdict.as_json())

    def order(self, instruction: str, goal: str) -> Callable[..., Result]:
        instruction, goal = self._outlet.meant(instruction, goal)
        Request(instruction, goal).check()
        if goal.strip() and (hazard := self._hazard_in(goal)):
            return lambda **_: Result("refused", hazard, decision="refuse")
        return partial(self._agent.run, instruction, goal=goal)

    def _hazard_in(self, goal: str) -> str:
        """The planner trusts a goal that is given, and this one is a model's."""
        scene = self._agent.scene()
        wanted = parse_goal(goal).renamed(scene.site.given_names)
        check_names(wanted, scene.kinds)
        messages = (each.args[1] for each in wanted.conditions if each.predicate == "told")
        hazards = (hazard_in(message, scene) for message in messages)
        return hazard_in_goal(wanted, scene) or next(filter(None, hazards), "")

    def reply(self, job: Job, answer: str) -> Callable[..., Result]:
        """Only to what the client's own task asked about its meaning."""
        activity = self._agent.status().activity
        if activity and activity.state == "awaiting_confirmation":
            raise InputError("the robot asks a person to confirm something, which no client can do")
        asked = job.result.result() if job.result.done() else None
        question = activity.question if activity else ""
        if not (
            asked and asked.outcome == "needs_input" and question and question in asked.message
        ):
            raise InputError(f"task {job.number} has no question that waits for a reply")
        return partial(self._agent.reply, *self._outlet.meant(answer))

    def progress(self, job: Job) -> str:
        latest = f"{job.latest.phase}: {job.latest.text}" if job.latest else ""
        return str(self._outlet.shown({"goal": job.goal, "latest": latest})["latest"])

    def standing(self, job: Job) -> Json:
        """Its result, or else what it is waiting for."""
        # Asked first: a task that is still going afterwards is the one that this is about.
        status = None if job.result.done() else self.status()
        if job.result.done() or not status:
            told = self._ended(job.result.result())
        elif status["state"].startswith("awaiting"):
            waiting = ("state", "goal", "plan", "plan_id", "verdict", "question")
            told = {key: status[key] for key in waiting if status[key]}
        else:
            told = {"state": "running", "goal": status["goal"], "latest": self.progress(job)}
        advice = _NEXT.get(told.get("outcome") or told["state"])
        return {"task": job.number, **told} | ({"next": advice} if advice else {})

    def complaint(self, error: Exception) -> str:
        return str(self._outlet.shown({"message": str(error)})["message"])

    def _ended(self, result: Result) -> Json:
        whole = result.as_json()
        told = {key: whole[key] for key in ("outcome", "decision", "goal", "message", "steps")}
        told |= {"run": Path(result.run_dir).name or None, "robot_s": whole["timing"]["robot_s"]}
        told = {"state": "ended"} | self._outlet.shown(told)
        # Such an answer may be drawn from any record, by way of a sentence.
        from_memory = result.decision == "answer" and result.outcome != "done"
        return told | {"message": _ANSWERED} if from_memory and self._outlet.withholds else told
