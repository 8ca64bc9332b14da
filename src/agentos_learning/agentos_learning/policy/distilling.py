"""A teacher plays, a judge chooses, and what it keeps is saved."""

from collections.abc import Callable, Sequence
from pathlib import Path

from agentos_core.errors import UnavailableError
from agentos_core.files import write_whole
from agentos_core.settings import ModelSettings
from agentos_eval.memory.answering.client import Client, NoReplyError
from agentos_learning.policy.draws import Draw
from agentos_learning.policy.teacher import by_the_agent
from agentos_learning.policy.traces import SYSTEM, write_traces
from agentos_learning.policy.workers import Workers
from agentos_learning.rewards import Judge
from agentos_learning.sandbox import Sandbox
from agentos_learning.sandbox.episode import Episode
from agentos_planner.cloud.endpoint import Question, Reply
from agentos_planner.student.actions import SKILLS
from agentos_skills.catalogue import describe

_AT_A_TIME = 200
_FORM = 'Reply in JSON with one of the listed options as "action". Their first words mean:'
_MEANINGS = {verb: describe(skill)["description"] for verb, skill in SKILLS.items()}
_MEANINGS |= {"tell": "Give a person the goal's message.", "request": "Ask for help with a thing."}


class Next(Reply):
    action: str


def distil(
    draws: Sequence[Draw],
    out: Path,
    *,
    teacher: ModelSettings,
    judge: Judge,
    workers: Workers,
    progress: Callable[[str], None],
) -> None:
    """The teacher is the agent, unless the settings name an endpoint. The same call resumes."""
    client = Client(teacher, progress) if teacher.cloud_url else None
    parts = {n: out.with_suffix(f".{n}.part") for n in range(0, len(draws), _AT_A_TIME)}
    for first, part in parts.items():
        if part.exists():
            continue
        some = draws[first : first + _AT_A_TIME]
        played: Sequence[Episode | None] = (
            [_by_model(d, client) for d in some] if client else workers.share(by_the_agent, some)
        )
        pairs = zip(some, played, strict=True)
        kept = [(draw, each) for draw, each in pairs if each and judge.judge(each).acceptable]
        write_traces(part, kept)
        progress(f"teacher: {first + len(some)} of {len(draws)} episodes; kept {len(kept)} more")
    if traces := b"".join(part.read_bytes() for part in parts.values()):
        write_whole(out, traces)
    for part in parts.values():
        part.unlink()
    if not traces:
        raise UnavailableError("the judge kept none of the teacher's episodes")


def _by_model(draw: Draw, client: Client) -> Episode | None:
    """A world has only generated names, so nothing private is sent."""
    sandbox = Sandbox(draw.world())
    instructions = "\n".join([SYSTEM, _FORM, *(f"{v}: {text}" for v, text in _MEANINGS.items())])
    while not sandbox.over:
        lines = [
            f"task: {sandbox.world.task.instruction}",
            *(f"{turn.action}: {turn.feedback}" for turn in sandbox.turns),
            f"options: {'; '.join(map(str, sandbox.view.options))}",
            sandbox.view.prompt,
        ]
        question = Question("teacher", instructions, "\n".join(lines), Next, lambda n: n.action)
        try:
            sandbox.step(client.ask(question))
        except NoReplyError:
            return None
    return sandbox.episode
