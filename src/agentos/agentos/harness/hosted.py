"""A model at an endpoint as the main model. Each turn is masked, cleared and logged afresh."""

import re
from collections.abc import Iterator

from agentos.harness.minds import Prompt
from agentos.harness.page import CUE, Line, Page
from agentos.harness.primer import Primer
from agentos_core.errors import UnavailableError
from agentos_core.settings import ModelSettings
from agentos_planner.cloud import Cloud
from agentos_planner.cloud.context import Catalogue, tokens
from agentos_planner.cloud.endpoint import NonsenseError, Question, Reply
from agentos_planner.cloud.masking import Mask
from agentos_planner.cloud.portraits import people_looks

TOKEN_BUDGET = 4000
_FORM = f"""
Reply in JSON with the next move alone, as it would follow "{CUE}". Words such as name1, private1 \
and looks1 stand for hidden text: copy them as they are. looks1 describes a person, so quote it.
Examples:"""
_HIDDEN = "(private)"
# The privacy gate would take it for a speaker's name.
_LABEL = re.compile(r"^(?:[a-z ]+|> (?:plan|do|think)): ")


class Next(Reply):
    move: str


class Hosted:
    def __init__(self, settings: ModelSettings, primer: Primer) -> None:
        self._endpoint = Cloud(settings).endpoint
        self._instructions = "\n\n".join((primer.rules + _FORM, *primer.examples))

    def fits(self, page: Page) -> bool:
        return tokens("".join(page.parts)) <= TOKEN_BUDGET

    def move(self, prompt: Prompt) -> str:
        scene, lines = prompt.scene, list(_fit_to_send(prompt))
        speech = [line.text for line in lines if line.instruction]
        notes = [
            _LABEL.sub("", line.text) for line in lines if not (line.instruction or line.about)
        ]
        mask = Mask(scene.situation, speech, notes=notes, looks=people_looks(scene))
        context = "\n".join(mask.text(line.text) for line in lines)
        leave = mask.clear(context)
        question = Question("harness", self._instructions, context, Next, _move_in, leave=leave)
        reply = self._endpoint.ask(question, prompt.log, prompt.check_not_stopped)
        if question.withheld:
            raise UnavailableError(f"for privacy, nothing went to the model. {question.withheld}")
        if reply is None and not self._endpoint.available:
            raise UnavailableError("the endpoint failed, or did not reply in time")
        if reply is None:
            raise NonsenseError("the reply is not in the form that was asked for")
        if (move := mask.restored(reply)) is None:
            raise NonsenseError("the move has a placeholder that was never given")
        return move


def _move_in(reply: Next) -> str:
    return reply.move


def _fit_to_send(prompt: Prompt) -> Iterator[Line]:
    """A sensitive instruction withholds the request. Any other such line is only left out."""
    situation = prompt.scene.situation
    mask = Mask(situation)
    listed = Catalogue(situation, mask, (), " ".join(prompt.choices.instructions)).names
    for line in prompt.page.lines:
        if line.about and line.about not in listed:
            continue
        if line.about in mask.secluded:
            line = Line(line.bare, line.about)
        yield line if line.instruction or not mask.screening.sensitive(line.text) else Line(_HIDDEN)
