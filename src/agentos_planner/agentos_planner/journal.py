"""The account of a task: shown to whoever follows it, and kept in its audit trail."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from agentos_core.audit import SEAL, AuditLog
from agentos_core.goal import Condition, Stage
from agentos_core.language import Reading
from agentos_core.plan import Plan, Step
from agentos_core.protocols import Summary
from agentos_core.records import save, save_result
from agentos_core.robot import Progress
from agentos_core.task import Event, FailureReport, OnEvent, Request, Result
from agentos_core.verdict import Verdict
from agentos_planner.bulletin import Bulletin


class Journal:
    def __init__(self, run_dir: Path, tell: OnEvent, bulletin: Bulletin | None = None) -> None:
        self.run_dir, self._tell, self._bulletin = run_dir, tell, bulletin or Bulletin()
        self.audit = AuditLog(run_dir)
        self._asked_at: float | None = None

    def tell(self, event: Event) -> None:
        self._tell(event)
        self._bulletin.told(event, self.run_dir)

    def keep(self, name: str, content: dict[str, Any]) -> Path:
        path = save(self.run_dir / name, content)
        self.audit.vouch_for(path)
        return path

    def note(self, kind: str, **content: Any) -> None:
        self.audit.write("decisions", kind, **content)

    def heard(self, kind: str, request: Request, reading: Reading, **more: Any) -> None:
        self.note(
            kind,
            instruction=request.instruction,
            answers=request.answers,
            decision=reading.decision,
            goal=str(reading.goal or ""),
            route=reading.route,
            confidence=round(reading.confidence, 4),
            **more,
        )

    def proposed(self, plan: Plan, goal: object, source: str) -> None:
        self.audit.write("decisions", "candidate", source=source, goal=str(goal), **plan.as_json())

    def judged(self, verdict: Verdict) -> None:
        self.audit.write("gate", "verdict", **verdict.as_json())
        self._bulletin.judged(verdict, self.run_dir)
        steps = (f"{number}. {step}" for number, step in enumerate(verdict.plan.steps, 1))
        self.tell(Event("plan", "\n".join(steps) or "nothing to do"))
        for layer in verdict.layers:
            self.tell(Event("gate", str(layer), layer.passed))
        self.tell(Event("gate", str(verdict), verdict.approved))

    def approved(self, number: int, by: str) -> None:
        self.audit.write("decisions", "approval", plan=number, by=by)

    def starting(self, number: int, count: int, step: Step) -> None:
        self.audit.write("execution", "step", number=number, **step.as_json())
        self.tell(Event("step", f"{number}/{count} {step}"))

    def moving(self, progress: Progress) -> None:
        x, y, _ = self._bulletin.pose = progress.pose
        if not progress.question:
            self.tell(
                Event("progress", f"{progress.metres_left:.1f} m to go, at ({x:.1f}, {y:.1f})")
            )
        elif progress.time != self._asked_at:
            self._asked_at = progress.time
            self.audit.write("execution", "question", question=progress.question)
            self.tell(Event("question", progress.question))

    def answered(self, question: str, answer: str, yes: bool) -> None:
        self.audit.write("execution", "confirmation", question=question, answer=answer, yes=yes)
        self._bulletin.asked(Request(answer))

    def performed(self, summary: Summary) -> None:
        for verdict in summary.verdicts:
            self.audit.write("gate", "verdict", **verdict.as_json())
        self.audit.write(
            "execution",
            "summary",
            status=summary.status,
            message=summary.message,
            found=summary.found,
            tried=summary.tried,
            attempts=[attempt.as_json() for attempt in summary.attempts],
        )
        notes = [f"found: {each}" for each in summary.found]
        notes += summary.tried
        if notes:
            self.tell(Event("skill", "\n".join(notes)))

    def verified(self, conditions: tuple[Condition, ...], problem: str, *, goal: bool) -> None:
        stage, self._bulletin.pose = Stage(conditions), None
        self.audit.write("execution", "verification", of=str(stage), goal=goal, problem=problem)
        if problem or conditions:
            seen = f"goal: saw {stage}" if goal else f"saw {stage}"
            self.tell(Event("verify", problem or seen, not problem))

    def analysed(self, report: FailureReport) -> None:
        self.audit.write("decisions", "failure", **asdict(report))
        self.tell(Event("replan", str(report), ok=False))

    def doubted(self, cause: str) -> None:
        self.note("doubt", cause=cause)
        self.tell(Event("replan", f"{cause}\nthat rests on memory, so I will go and see"))

    def seeking(self, what: str, remembered: list[str]) -> None:
        self.note("search", sought=what, remembered=remembered)
        clue = f"; I remember it at {', '.join(remembered)}" if remembered else ""
        self.tell(Event("search", f"looking for {what}{clue}"))

    def told_by(self, person: str, text: str) -> None:
        self.audit.write("execution", "answer", person=person, text=text)
        self.tell(Event("search", f"{person} says: {text}"))

    def recognised(self, description: str, name: str) -> None:
        self.note("recognition", description=description, name=name)
        self.tell(Event("search", f"{name} fits '{description}'"))

    def tested(self, test: Condition, holds: bool) -> None:
        self.audit.write("execution", "test", of=str(test), holds=holds)
        self.tell(Event("search", f"{test} {'holds' if holds else 'does not hold'}"))

    def reporting(self, sentences: list[str], time: float) -> None:
        self.audit.write("execution", "report", sentences=sentences, robot_time=time)
        self.tell(Event("report", "\n".join(sentences)))

    def asked_for_help(self, message: str) -> None:
        self.audit.write("execution", "request_assistance", message=message)
        self.tell(Event("help", message, ok=False))

    def close(self, result: Result) -> Result:
        """Seals the trail with the agent's own account. The simulator's is added later."""
        told, self._bulletin.pose = result.as_json(), None
        sealed = ("outcome", "goal", "message", "steps", "failures", "timing", "handoff")
        self.audit.write("decisions", SEAL, result={field: told[field] for field in sealed})
        result = replace(result, audit_root=self.audit.root)
        save_result(result)
        return result
