"""The compiler: from a proposal to an asset that is data, and general.

The language has no word for code, a schema or a table, so whatever has one is not in it.
"""

from pathlib import Path
from typing import Any

from agentos_core.assets.asset import Asset, Draft
from agentos_core.errors import InputError
from agentos_core.files import parse_json, read_bytes, validate
from agentos_memory.graph.stems import terms, words

MAX_PROPOSAL_BYTES = 1_000_000
MAX_PROPOSALS = 50
_ASKING = frozenset(["where", "who", "whom", "what", "when", "which", "why", "how", "is", "are"])
_ASKING |= {"was", "were", "did", "does", "do"}
_JOINING = frozenset(["at", "on", "during", "before", "after", "since", "until"])
_OF_THE_GATE = Asset.model_fields.keys() - Draft.model_fields.keys()


def fault(draft: Draft) -> str:
    """Why it is refused, in whatever memory; or nothing."""
    said = draft.trigger.words
    if _ASKING.intersection(words(said)):
        return "it is tied to one question: a trigger is a name or a time"
    if draft.layer == "entity" and _JOINING.intersection(words(said)[1:]):
        return "it is tied to one question: it joins a name to a place or a time"
    if said and not terms(said):
        return f'"{said}" has no word with a meaning of its own'
    return ""


def compiled(proposal: Any, source: object) -> Draft:
    """It may be an asset as `evolve show` prints it. What the gate once said of it is ignored."""
    if isinstance(proposal, dict):
        proposal = {name: value for name, value in proposal.items() if name not in _OF_THE_GATE}
    draft = validate(Draft, proposal, source)
    if found := fault(draft):
        raise InputError(f"{source}: {found}")
    return draft


def read_proposals(path: Path) -> list[Draft]:
    """One, or a list of them."""
    content = parse_json(read_bytes(path, MAX_PROPOSAL_BYTES), path)
    if not isinstance(content, list):
        return [compiled(content, path)]
    if len(content) > MAX_PROPOSALS:
        raise InputError(f"{path}: more than the limit of {MAX_PROPOSALS} proposals")
    return [compiled(each, f"{path}: proposal {number}") for number, each in enumerate(content, 1)]
