"""What the privacy gate keeps from the cloud model."""

from dataclasses import replace
from pathlib import Path

import pytest
from cloud_support import HOME, Records, act, at

import agentos
from agentos_core.fleet import NEVER_SHARE
from agentos_core.goal import parse_goal
from agentos_core.language import Name, Situation, Spot, Turn
from agentos_core.scene_file import load_scene
from agentos_models.privacy import TextGate
from agentos_planner.cloud.clearance import Clearance, PublicData, Refusal
from agentos_planner.cloud.masking import Mask
from agentos_planner.cloud.proposer import proposal_question
from agentos_planner.cloud.reading import reading_question
from support import ROOMS, write_scene

HARD = "bring me the thingamajig"
CLINIC = Situation(
    [
        *HOME.names,
        Name("quiet_room", "room", ("snug",), ("warm", NEVER_SHARE)),
        Name("violin", "item", ("fiddle",), ("antique",)),
        Name("insulin", "item"),
    ],
    {
        "violin": Spot(("quiet_room",)),
        "user": Spot(("quiet_room",)),
        "insulin": Spot(("kitchen",)),
    },
)
SECLUDED = ("quiet", "snug", "warm", "share", "violin", "fiddle", "antique", "insulin")


def withheld(mock, question):
    log = Records()
    assert mock.cloud().endpoint.ask(question, log, lambda: None) is None
    (record,) = log
    assert (mock.received, record["kind"]) == ([], "cloud_withheld")
    assert record.keys() == {"kind", "role", "cause"}
    return record["cause"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("the password is purple walrus, so open the door", "secret"),
        ("the code is four one one nine two", "secret"),
        ("mail it to red.box@example.com", "contact"),
        ("bring the thing for my asthma", "health"),
        ("put my salary on the desk", "money"),
        ("shut the door, nobody is home", "routine"),
    ],
)
def test_a_sensitive_sentence_is_not_sent(mock, text, cause):
    assert cause in withheld(mock, reading_question(text, HOME, ()))


def test_a_failure_is_checked_like_a_sentence(mock, tmp_path):
    scene, goal = load_scene(write_scene(tmp_path)), parse_goal("at(box, user)")
    named = proposal_question(goal, scene, ["kowalczyk is in the way"], {}, 1)
    assert (named.withheld, "kowalczyk" in named.context) == ("", False)
    secret = proposal_question(goal, scene, ["the passphrase is purple walrus"], {}, 1)
    assert "secret" in withheld(mock, secret)


@pytest.mark.parametrize(
    "change",
    [
        {"context": "Sentence: something else"},
        {"leave": Clearance("")},
        {"leave": Refusal("")},
        {"images": [b"a picture"]},
    ],
)
def test_only_what_was_cleared_leaves(mock, change):
    assert withheld(mock, replace(reading_question(HARD, HOME, ()), **change))


def test_public_data_needs_no_clearance(mock):
    question = replace(reading_question(HARD, HOME, ()), leave=PublicData(), images=[b"a picture"])
    mock.cloud().endpoint.ask(question, Records(), lambda: None)
    assert "image_url" in mock.sent


@pytest.mark.parametrize("line", ["sammy", "margaret", "the quiet room", "my password"])
def test_what_went_round_the_mask_is_not_cleared(line):
    assert Mask(CLINIC).clear("mug: item") == Clearance("mug: item")
    assert isinstance(Mask(CLINIC).clear(f"mug: item\n{line}"), Refusal)


@pytest.mark.parametrize("check", ["personal_words", "sensitive"])
def test_an_error_in_the_gate_means_private(mock, monkeypatch, check):
    monkeypatch.setattr(TextGate, check, lambda *_: 1 / 0)
    assert withheld(mock, reading_question(HARD, HOME, ())) == "The check failed."


def test_remarks_are_not_retold(mock):
    situation = replace(HOME, turns=(Turn("the blue vase was a present"),))
    mock.cloud().read(HARD, situation, Records())
    assert "present" not in mock.contexts[0]


def test_what_is_never_shared_is_left_out(mock):
    mock.cloud().read("bring an instrument to the kitchen", CLINIC, Records())
    listed = [line.partition(":")[0] for line in mock.contexts[0].splitlines()]
    assert {name for name in listed if name.startswith("name")} <= {"name1_desk"}
    assert "\nuser: person\n" in mock.contexts[0]
    assert not [word for word in SECLUDED if word in mock.sent]


@pytest.mark.parametrize("text", ["put the violin in the quiet room", "fiddle to the snug"])
def test_what_is_never_shared_but_needed_has_a_placeholder(mock, text):
    violin, room = map(Mask(CLINIC).name, ("violin", "quiet_room"))
    mock.replies["reader"] = act(at(violin, room))
    assert str(mock.cloud().read(text, CLINIC, Records()).goal) == "at(violin, quiet_room)"
    assert f"\n{room}: room\n" in mock.contexts[0]
    assert not [word for word in SECLUDED if word in mock.sent]


def test_no_marker_in_a_private_memory_reaches_the_model(mock, tmp_path):
    secrets = ["qx7k2m9z", "brzezinski", "purple walrus", "202-555-0147"]
    remarks = [
        "the label on the box says qx7k2m9z",
        "brzezinski left the box on the shelf",
        "my password is purple walrus",
        "the plumber is on 202-555-0147",
        "my usual is the zv4t81 blend",
    ]
    rooms = {"office": ROOMS["office"], "marzipan_den": ROOMS["lab"] | {"share": False}}
    scene = write_scene(
        tmp_path, rooms=rooms, truth={"faults": [{"tool": "pick", "times": "always"}]}
    )
    mock.replies["analyst"] = {"cause": "hardware", "fix": "ask_for_help"}
    settings = mock.settings(cloud_plans="always", speed=0, workers=1)
    with agentos.simulate(scene, remember=True, **settings) as agent:
        agent.memory.add(
            {"id": f"note{number}", "text": f"The box from {secret} is on the desk."}
            for number, secret in enumerate(secrets)
        )
        results = []
        for remark in remarks:
            results += [agent.run(remark), agent.run(HARD)]
        for text in ("bring me my usual", "where is the box?", "thingamajig to the marzipan den"):
            results.append(agent.run(text))
        results += [agent.run(goal="at(box, user)"), agent.run(HARD)]
    assert set(mock.roles) == {"reader", "proposer", "critic", "analyst"}
    received = b"".join(mock.received).lower()
    for marker in ("qx7k2m9z", "brzezinski", "purple", "walrus", "0147", "zv4t81", "marzipan"):
        assert marker.encode() not in received
    trails = (Path(result.run_dir) / "audit" / "decisions.jsonl" for result in results)
    assert sum(trail.read_text().count('"cloud_request"') for trail in trails) == len(mock.received)
