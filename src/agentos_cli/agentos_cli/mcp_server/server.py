"""The tools. None of them approves, resumes, confirms or drives."""

import asyncio
import inspect
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from itertools import count
from typing import Annotated, Any, Literal, TypeVar

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from agentos_cli.desk import Desk
from agentos_cli.mcp_server import guide
from agentos_cli.mcp_server.answers import Answers
from agentos_cli.mcp_server.jobs import Job, Jobs
from agentos_cli.mcp_server.outlet import GatedOutlet, Outlet
from agentos_cli.views import Json
from agentos_core.errors import AgentOSError
from agentos_core.goal import MAX_GOAL_CHARS
from agentos_core.language import MAX_SENTENCE_CHARS
from agentos_core.recall import MAX_QUERY_CHARS

WAIT_S = 45.0  # many clients give up on a call after a minute
_POLL_S = 0.2
_STOPPED = "The robot has halted, and refuses all motion until a person resumes it."

Reply = TypeVar("Reply")
Call = Context[Any, Any]
Sentence = Annotated[str, Field(max_length=MAX_SENTENCE_CHARS)]
GoalText = Annotated[str, Field(max_length=MAX_GOAL_CHARS)]
Wait = Annotated[float, Field(ge=0, le=3600, description="Seconds to wait for the task's end.")]
Number = Annotated[int | None, Field(description="From submit; by default the latest task.")]


class Tools:
    """Their docstrings are what a client's model reads."""

    def __init__(self, desk: Desk, outlet: Outlet) -> None:
        self._desk, self._outlet, self._jobs = desk, outlet, Jobs(desk)
        self._answers = Answers(desk.agent, outlet)
        # The transport reads on anyio's threads. Calls that filled those could hold up a stop.
        self._quick, self._slow = ThreadPoolExecutor(4, "mcp"), ThreadPoolExecutor(2, "mcp-slow")
        self._brake, self._cancelling = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    async def scene(self) -> Json:
        """The rooms, things and people that the robot believes in, and where each of them is."""
        return await self._on(self._quick, self._outlet.scene)

    async def memory(
        self,
        text: Annotated[str, Field(min_length=1, max_length=MAX_QUERY_CHARS)],
        mode: Literal["search", "ask"] = "search",
        k: Annotated[int, Field(ge=1, le=50, description="The most records to return.")] = 10,
    ) -> Json:
        """Search what the robot remembers, or ask it a question, such as "where was the mug
        yesterday?", for an answer with its evidence."""
        return await self._on(self._slow, partial(self._answers.memory, text, k, ask=mode == "ask"))

    async def check(self, plan: Json, goal: GoalText) -> Json:
        """Have the safety gate judge a plan against a goal, from what the robot now believes.
        Nothing moves, and a plan that passes is not run."""
        return await self._on(self._slow, partial(self._answers.check, plan, goal))

    async def submit(
        self, call: Call, instruction: Sentence = "", goal: GoalText = "", wait_s: Wait = WAIT_S
    ) -> Json:
        """Give the robot a task: an instruction in English, or else a goal. An instruction during
        a task changes that task. Returns at the end, after wait_s, or once a person is needed.
        The outcome is done, partial, refused, needs_input, failed or cancelled."""
        task = await self._on(self._quick, partial(self._answers.order, instruction, goal))
        return await self._start(task, call, wait_s)

    async def result(self, call: Call, task: Number = None, wait_s: Wait = WAIT_S) -> Json:
        """Wait for a task that was submitted, or fetch the result of one that has ended."""
        return await self._follow(self._numbered(task), call, wait_s)

    async def reply(
        self, call: Call, answer: Sentence, task: Number = None, wait_s: Wait = WAIT_S
    ) -> Json:
        """Answer the question of a task whose outcome was needs_input. The work goes on as a new
        task. This approves no plan, and confirms nothing that a real robot asks."""
        asked = partial(self._answers.reply, self._numbered(task), answer)
        return await self._start(await self._on(self._quick, asked), call, wait_s)

    async def status(self) -> Json:
        """Whether the robot is SIM or REAL, and what it is doing or waiting for."""
        return await self._on(self._quick, self._answers.status)

    async def cancel(self) -> Json:
        """Halt and end the tasks that this client gave. The robot can take another at once."""
        return {"cancelled": await self._on(self._cancelling, self._desk.cancel)}

    async def stop(self) -> Json:
        """Stop the robot at once, whoever gave its task. Only a person can then resume it."""
        # A client that gives up on this call has not taken it back.
        await asyncio.shield(self._on(self._brake, self._desk.agent.stop))
        return {"state": "stopped", "message": _STOPPED}

    async def _start(self, task: Callable[..., Any], call: Call, wait_s: float) -> Json:
        try:
            job = self._jobs.start(task)
        except AgentOSError as error:
            raise ToolError(str(error)) from None
        try:
            return await self._follow(job, call, wait_s)
        except asyncio.CancelledError:
            self._cancelling.submit(job.cancel)  # nobody has its number, to follow it by
            raise

    async def _follow(self, job: Job, call: Call, wait_s: float) -> Json:
        deadline, told, numbers = time.monotonic() + wait_s, job.latest, count(1)
        while not (job.result.done() or job.needs_a_person) and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_S)
            if job.latest is not told:
                told, progress = job.latest, partial(self._answers.progress, job)
                await call.report_progress(
                    next(numbers), None, await self._on(self._quick, progress)
                )
        job.needs_a_person = False
        return await self._on(self._quick, partial(self._answers.standing, job))

    def _numbered(self, task: int | None) -> Job:
        try:
            return self._jobs.numbered(task)
        except AgentOSError as error:
            raise ToolError(str(error)) from None

    async def _on(self, threads: Executor, work: Callable[[], Reply]) -> Reply:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(threads, work)
        except AgentOSError as error:
            complaint = await loop.run_in_executor(self._quick, self._answers.complaint, error)
            raise ToolError(complaint) from None


def mcp_server(desk: Desk, *, share_private: bool = False) -> MCPServer[Any]:
    agent = desk.agent
    tools = Tools(desk, Outlet(agent) if share_private else GatedOutlet(agent))
    instructions = guide.INSTRUCTIONS + guide.ON_PRIVACY * (not share_private)
    server = MCPServer[Any](
        "agentos", instructions=instructions, version=version("agentos"), log_level="WARNING"
    )
    goals = guide.goal_language()
    more = {"submit": [goals], "check": [goals, guide.plan_language(agent.scene())]}
    reading = (tools.scene, tools.memory, tools.check, tools.result, tools.status)
    for tool in (*reading, tools.submit, tools.reply, tools.cancel, tools.stop):
        name, own = tool.__name__, " ".join(str(inspect.getdoc(tool)).split())
        # A client asks its user before a destructive call, and a stop must not wait for that.
        moves = name in ("submit", "reply")
        hints = ToolAnnotations(read_only_hint=tool in reading, destructive_hint=moves)
        server.add_tool(tool, description="\n".join([own, *more.get(name, ())]), annotations=hints)
    return server
