"""What a person says when the robot asks where something is."""

import random
from collections.abc import Mapping

from agentos_core.goal import ROOM, description_in
from agentos_core.scene import Scene
from agentos_planner.language.appearance import fits

_KNOWING = (
    "Try {place}.",
    "{Where}, I think.",
    "I saw {it} {where} a little while ago.",
    "You should find {it} {where}.",
    "Last time I looked, {where}.",
    "Oh, {where}, if I remember rightly.",
)
_NOT_KNOWING = (
    "Sorry, I don't know.",
    "I have no idea, sorry.",
    "I'm afraid I do not know.",
    "I don't know. I haven't seen {it}.",
)
_PREPOSITIONS = {ROOM: "in", "surface": "on", "person": "with", "elevator": "in"}


def answer(about: str, knows: Mapping[str, str], scene: Scene, chance: random.Random) -> str:
    """`about` is a name or a description. The answer names the place, and nothing else."""
    words = description_in(about) or about
    fitting = (name for name in knows if fits(words, scene.things[name]))
    subject = about if about in scene.kinds else next(fitting, "")
    several = scene.kinds.get(subject) == "person" or (subject or words).endswith("s")
    it = "them" if several and not subject.endswith("ss") else "it"
    if subject not in knows:
        return chance.choice(_NOT_KNOWING).format(it=it)
    place = _spoken(knows[subject], scene, chance)
    where = f"{_PREPOSITIONS.get(scene.kinds[knows[subject]], 'by')} {place}"
    opening = where[0].upper() + where[1:]
    return chance.choice(_KNOWING).format(place=place, where=where, Where=opening, it=it)


def _spoken(name: str, scene: Scene, chance: random.Random) -> str:
    """Its name, or an alias that means nothing else."""
    names = {each.name: [each.name.replace("_", " "), *each.aliases] for each in scene.names}
    own, *aliases = names.pop(name)
    taken = {word.lower() for words in names.values() for word in words}
    word = chance.choice([own, *(alias for alias in aliases if alias.lower() not in taken)])
    if scene.kinds[name] == "person" and word == own and name != "user":
        return word.title()
    return word if word.lower().startswith(("the ", "my ")) else f"the {word}"
