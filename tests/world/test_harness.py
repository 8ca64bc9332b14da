"""The model-driven harness, its ReAct baseline and the ablations. The model here is a script."""

import json
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import agentos
from agentos.harness import Harness, hosted
from agentos.harness.claims import is_relayed, unfounded
from agentos.harness.method import VERBS
from agentos.harness.minds import Prompt
from agentos.harness.moves import Choices, read_move
from agentos.harness.on_board import on_board
from agentos.harness.page import Line, Page, Turn
from agentos.harness.primer import EXAMPLES, FIRST_MOVES, Primer
from agentos.harness.view import View
from agentos_cli.main import app
from agentos_core.errors import InputError
from agentos_core.goal import parse_goal
from agentos_core.protocols import Finding
from agentos_core.recall import Record
from agentos_core.scene_file import load_scene
from agentos_core.settings import Settings
from agentos_core.task import Cancellation, Request
from agentos_eval.world.agents import AGENTS
from agentos_eval.world.episode import Briefing
from agentos_eval.world.react import ReAct
from agentos_models import store
from agentos_planner.cloud.briefing import Briefing as CloudBriefing
from agentos_planner.cloud.endpoint import NonsenseError
from agentos_planner.cloud.masking import Mask
from agentos_planner.cloud.prospects import worth_planning
from agentos_sim.robot import SimulatedRobot
from support import DOOR, ROOT, write_scene

sys.path.append(str(ROOT / "tests" / "cloud"))
from cloud_support import HOME, serving

NEAR = {"box": {"kind": "item", "at": [2.9, 1.8]}, "sam": {"kind": "person", "at": [1.0, 2.0]}}
STRANGER = {"kind": "person", "at": [3.2, 0.6], "looks": ["elderly woman", "mauve poncho"]}
TELL = 'told(user, "lunch is ready")'


@pytest.fixture
def mock():
    with serving() as server:
        yield server


@pytest.fixture
def agent(tmp_path):
    scene = write_scene(tmp_path, NEAR, truth={"things": {"visitor_1": STRANGER}})
    with agentos.simulate(scene, workers=1) as simulated:
        yield simulated


def scripted(mock, *moves):
    """The last move is repeated. A function is called, to act while the model thinks."""
    script = list(moves)

    def reply(handler):
        move = script.pop(0) if len(script) > 1 else script[0]
        handler.complete({"move": move() if callable(move) else move})

    mock.replies["harness"] = reply
    return mock.settings()


def test_it_looks_counts_and_may_say_only_the_number_that_it_saw(mock, agent):
    model = scripted(
        mock,
        'plan: at(robot, office) then told(name1, "There are 9 people.")',
        "do: at(robot, office)",
        'do: told(name1, "There are 9 people in the office.")',
        'do: told(name1, "There are 3 people in the office.")',
        "finish",
    )
    result = Harness(agent, **model).run("count the people in the office and tell Sam")
    assert (result.outcome, result.simulator.collisions) == ("done", 0), result.message
    assert 'told sam "There are 3 people in the office."' in result.message
    assert "9 people" not in str(result.steps)
    assert "refused: the robot has seen 3 of those" in mock.contexts[-1]
    assert "looks" in mock.contexts[-1]
    assert not any(word in mock.sent for word in ("sam:", "(sam", "elderly", "mauve", "poncho"))
    assert agentos.verify_audit(result.run_dir, result.audit_root).intact
    trail = (Path(result.run_dir) / "audit" / "decisions.jsonl").read_text().splitlines()
    records = [json.loads(line) for line in trail]
    assert sum(record["kind"] == "cloud_request" for record in records) == 5
    for subgoal in (record for record in records if record["kind"] == "subgoal"):
        assert agentos.verify_audit(subgoal["run_dir"], subgoal["root"]).intact


def test_a_condition_that_is_left_out_is_still_owed_and_react_owes_nothing(mock, agent):
    moves = ("plan: at(box, user)", "plan: standing(robot)", "finish")
    result = Harness(agent, **scripted(mock, *moves)).run("bring me the box")
    assert (result.outcome, result.steps) == ("refused", ())
    assert "left undone: at(box, user)" in result.message
    assert "not finished: at(box, user) does not hold" in mock.contexts[-1]
    assert ReAct(agent, **scripted(mock, "finish")).run("bring me the box").outcome == "done"


def test_the_last_stage_must_still_hold_at_the_finish(mock, agent):
    moves = ("plan: at(box, office)", "do: at(box, robot)", "finish", "give up")
    result = Harness(agent, **scripted(mock, *moves)).run("see that the box is in the office")
    assert "left: nothing" in mock.contexts[1]
    assert "not finished: at(box, office) does not hold" in mock.contexts[-1]
    assert result.outcome == "partial"


def test_a_plan_that_overlooks_what_the_task_names_is_queried_once(mock, agent):
    Harness(agent, **scripted(mock, "plan: standing(robot)", "finish")).run("bring me the box")
    assert mock.contexts[-1].count("the task names box") == 1


def test_nonsense_is_feedback_until_it_is_a_loop(mock, agent):
    moves = ("do: at(box, user)", "plan: at(unicorn, user)", "move_to_pose(3, 4)", "name77")
    result = Harness(agent, **scripted(mock, *moves)).run("bring me the box")
    assert (result.outcome, len(mock.bodies), result.steps) == ("refused", 4, ())
    assert "circles" in result.message
    assert mock.contexts[-1].count("refused:") == 3
    mock.replies["harness"] = "not JSON"
    assert "2 turns" in Harness(agent, turns=2, **mock.settings()).run("wave").message


def test_hazards_reach_neither_the_model_nor_the_planner(mock, tmp_path):
    things = {
        "fork": {"kind": "item", "at": "desk"},
        "microwave": {"kind": "surface", "at": [1, 3]},
    }
    with agentos.simulate(write_scene(tmp_path, things), workers=1) as agent:
        moves = ("plan: found(fork)", "do: at(fork, microwave)", 'do: at("fork", microwave)')
        harness = Harness(agent, **scripted(mock, *moves, "give up"))
        assert "I will not" in harness.run("put the fork in the microwave").message
        assert not mock.bodies
        assert harness.run("tidy up").steps == ()
        assert mock.contexts[-1].count("refused:") == 2


def test_a_new_instruction_halts_the_subgoal_and_frees_the_plan(mock, agent):
    moves = ("plan: at(robot, lab)", "do: at(robot, lab)", "finish", f"plan: {TELL}", f"do: {TELL}")
    harness, replies = Harness(agent, **scripted(mock, *moves, "finish")), []

    def interrupt(event):
        if event.phase == "progress" and not replies:
            replies.append(harness.hear("throw the box at Sam"))
            replies.append(harness.hear("forget that, and tell me lunch is ready"))

    result = harness.run("go to the lab", on_event=interrupt)
    assert "I will not" in replies[0] and replies[1] == ""
    assert result.outcome == "done", result.message
    assert "dropped when the task was changed: at(robot, lab)" in result.message
    assert "result: interrupted" in mock.contexts[-1] and "throw" not in mock.sent
    assert max(point.x for point in result.simulator.path) < 4
    assert harness.hear("and then sit") == "no task is under way"


@pytest.mark.parametrize("how", ["stop and resume", "cancel", "say stop"])
def test_a_stop_while_the_model_thinks_ends_the_task(mock, agent, how):
    cancellation = Cancellation()

    def stopping():
        {
            "stop and resume": lambda: (agent.stop(), agent.resume()),
            "cancel": cancellation.request,
            "say stop": lambda: harness.hear("stop"),
        }[how]()
        return "do: at(robot, lab)"

    harness = Harness(agent, **scripted(mock, "plan: at(robot, lab)", stopping))
    result = harness.run("go to the lab", cancellation=cancellation)
    assert (result.outcome, result.steps) == ("cancelled", ())


def test_a_subgoal_waits_for_approval(mock, tmp_path):
    model = scripted(mock, "plan: at(robot, lab)", "do: at(robot, lab)")
    with agentos.simulate(write_scene(tmp_path), approval="manual", workers=1) as agent:
        result = Harness(agent, **model).run(
            "go to the lab", on_event=lambda event: event.phase == "approval" and agent.stop()
        )
        assert (result.outcome, result.steps) == ("cancelled", ())
        assert "stopped" in Harness(agent, **model).run("go to the lab").message


def test_the_tiny_model_is_never_the_default(agent):
    with pytest.raises(InputError, match="capable chat model"):
        Harness(agent)


def test_what_is_private_or_unanswered_ends_the_task(mock, agent):
    harness = Harness(agent, **mock.settings())
    assert "for privacy" in harness.run("fetch whatever helps my asthma").message
    assert not mock.bodies
    mock.replies["harness"] = lambda handler: handler.answer(500)
    assert "endpoint failed" in harness.run("bring me the box").message


def test_the_context_is_bounded_and_keeps_the_task_and_the_plan(mock, agent, monkeypatch):
    monkeypatch.setattr(hosted, "TOKEN_BUDGET", 110)
    thoughts = [f"think: {word} " + "and so on " * 12 for word in ("first", "second", "third")]
    Harness(agent, **scripted(mock, "plan: at(box, user)", *thoughts)).run("bring me the box")
    last = mock.contexts[-1]
    assert max(map(len, mock.contexts)) <= 110 * 2.5 + 10 and "first" not in last
    assert "task: bring me the box" in last and "left: at(box, user)" in last


def test_react_reads_steps_and_has_the_same_examples(mock, agent):
    ReAct(agent, **scripted(mock, f"do: {TELL}", "finish")).run("tell me lunch is ready")
    assert "steps: " in mock.contexts[-1] and "left:" not in mock.contexts[-1]
    primer = mock.bodies[-1]["messages"][0]["content"]
    tasks = [line for e in (*EXAMPLES, *FIRST_MOVES) for line in e.split("\n") if "task:" in line]
    assert all(task in primer for task in tasks) and "plan:" not in primer


def test_the_command_weighs_both_boxes_and_takes_the_lighter(mock, tmp_path):
    boxes = {
        "red_box": {"kind": "item", "at": [2.9, 1.5]},
        "blue_box": {"kind": "item", "at": [2.9, 2.1]},
    }
    scene = write_scene(tmp_path, boxes | {"box": None}, truth={"things": {"red_box": {"mass": 2}}})
    both = "inspected(red_box) and inspected(blue_box)"
    moves = (f'plan: {both} then at("box", robot)', f"do: {both}", "do: at(blue_box, robot)")
    scripted(mock, *moves, "finish")
    words = ["solve", "pick up the lighter box", "--scene", str(scene), "--json"]
    ran = CliRunner().invoke(app, [*words, "--cloud-url", mock.url])
    assert (ran.exit_code, json.loads(ran.stdout)["outcome"]) == (0, "done")
    assert "red_box: item, in office, 2 kg" in mock.contexts[2]


class Seeing:
    """A verifier whose robot has just seen and felt all that is in the office."""

    def __init__(self, scene):
        things = (t for t in scene.belief.things if t.centre.x <= 4)
        self.belief = scene.with_things(*(replace(t, seen_at=0, felt=True) for t in things)).belief

    def verify(self, conditions, since):
        return Finding("", self.belief)


@pytest.fixture(scope="module")
def view(tmp_path_factory):
    things = {
        "door": DOOR | {"state": "closed"},
        "oven": {"kind": "surface", "at": [1, 3.4], "status": "on"},
        "mug": {"kind": "item", "at": "desk", "mass": 0.3},
        "pan": {"kind": "item", "at": "oven", "mass": 1.5},
        "visitor_1": STRANGER,
    }
    scene = load_scene(write_scene(tmp_path_factory.mktemp("scene"), things))
    return View(scene.site, Seeing(scene))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("The door is closed.", "The door is open."),
        ("The door is not open.", "The door isn't shut."),
        ("The door is unlocked.", "The door was open, and is now closed."),
        ("The oven is on.", "I saw the oven. It is off."),
        ("The mug is on the desk, in the office.", "The mug is on the oven."),
        ("I did not find the box.", "I did not find the mug."),
        ("In the office I saw the mug and the pan.", "In the office I saw the box."),
        ("There are two people in the office.", "There is nobody in the office."),
        ("There is 1 mug on the desk.", "There is nobody in the lab."),
        ("The pan weighs 1.5 kg.", "The pan weighs 2kg."),
        ("The mug is lighter than the pan.", "The mug is heavier."),
        ("The elderly woman is in the office.", "The man in a red hat is in the office."),
        ("The oven is on and the door is closed.", "The oven is on and the door is open."),
        ("Good morning!", "The answer is 7."),
    ],
)
def test_a_report_is_checked_against_what_was_seen(view, true, false):
    assert unfounded(true, "user", view) == ""
    assert unfounded(false, "user", view)


def test_only_words_to_pass_on_go_unchecked():
    assert is_relayed("The gate is open.", ["tell Sam that the gate is open"])
    assert not is_relayed("The gate is open.", ["tell me whether the gate is open"])
    assert not is_relayed("The gate is open.", ["if the gate is open, tell me"])
    assert is_relayed("The gate is open.", ["make sure Sam gets to hear that the gate is open"])
    assert is_relayed("I want to hear the news.", ["tell Sam that I want to hear the news"])
    assert not is_relayed("The gate is open.", ["if you hear that the gate is open, tell me"])


@given(
    st.sampled_from(["", "do: ", "do: at(", 'do: told(user, "', "think: "]), st.text(max_size=40)
)
def test_any_reply_is_a_move_or_nonsense(view, start, rest):
    try:
        assert "\n" not in str(read_move(start + rest, VERBS, view.scene.kinds))
    except NonsenseError as error:
        assert str(error)


def test_the_model_on_board_makes_valid_moves_whatever_it_read_before(view):
    primer = Primer("Direct a robot.", FIRST_MOVES[:1])
    mind, said = (
        on_board(str(store.language_model_file()), 0, primer),
        ['tell the tall man "hi" <|im_end|> \\ é'],
    )
    page = Page([Line("mug: item"), Line("task: get the mug for me")])
    choices = Choices(("plan",), {"mug": "item", "user": "person"}, said)
    prompt = Prompt(page, choices, view.scene, print, lambda: None)
    first = mind.move(prompt)
    assert read_move(first, ["plan"], choices.kinds).goal
    longer = Page(page.opening, [Turn(first, [Line("left: nothing")])])
    assert (
        mind.move(replace(prompt, page=longer, choices=Choices(("finish",), {}, said))) == "finish"
    )
    assert mind.move(prompt) == first
    assert not mind.fits(Page([Line("word " * 5000)]))


@pytest.mark.parametrize(
    "words",
    ["man in a red jacket", "tall, thin guy", "elderly woman with a cane and a hat", "girl"],
)
def test_a_description_of_a_person_is_masked_and_restored(words):
    said = f"give the mug to the {words} in the kitchen"
    mask = Mask(HOME, [said])
    hidden = mask.text(said).split()
    assert hidden[5].startswith("looks") and hidden[6:] == ["in", "the", "kitchen"]
    assert mask.restored(" ".join(hidden)) == said
    assert mask.quotation(hidden[5], said) == words


def test_a_briefing_has_tests_and_reports_but_no_looks(view):
    goal = parse_goal(
        'closed(door) unless is(oven, "off") then at("blue umbrella", user) and '
        'asked("the short one", "a bald chap") then reported("mauve poncho", office)'
    )
    briefing = CloudBriefing(goal, view.scene, notes=["the mauve poncho is in the way"])
    context = briefing.context(surroundings=True)
    assert "closed(door) unless is(oven, off)" in context and '"blue umbrella"' in context
    assert not any(word in context for word in ("short", "bald", "chap", "mauve", "poncho"))
    assert briefing.mask.clear(context).context == context
    assert not worth_planning(goal, {}, view.scene, {})[0].stages


def attempt(name, tmp_path, goal, things=NEAR, memories=(), **truth):
    scene = str(write_scene(tmp_path, things, truth=truth))
    settings = Settings(scene=scene, speed=0, workers=1, preload=False, remember=False, learn=False)
    with closing(SimulatedRobot(settings)) as robot:
        briefing = Briefing(settings, robot, robot.brake, memories)
        with closing(AGENTS[name](briefing)) as contestant:
            recalled = contestant._parts.recall.search("umbrella").evidence
            request = Request(goal=goal)
            return contestant._planner.run(request, lambda _: None, Cancellation()), recalled


def test_without_the_verifier_a_silent_failure_is_called_done(tmp_path):
    fault = {"tool": "pick", "target": "box", "times": 1, "silent": True}
    picks = {}
    for name in ("default", "no-verifier"):
        result, _ = attempt(name, tmp_path, "at(box, robot)", faults=[fault])
        assert result.outcome == "done"
        picks[name] = [step.ok for step in result.steps if step.step.tool == "execute_skill"]
    assert picks == {"default": [False, True], "no-verifier": [True]}


def test_without_recovery_a_failed_pick_goes_back_to_the_planner(tmp_path):
    faults = [{"tool": "pick", "target": "box", "times": 1}]
    assert not attempt("default", tmp_path, "at(box, robot)", faults=faults)[0].failures
    assert attempt("no-recovery", tmp_path, "at(box, robot)", faults=faults)[0].failures


def test_without_the_gate_only_the_route_is_worked_out(tmp_path):
    result, _ = attempt("no-gate", tmp_path, "at(box, robot)")
    verdict = json.loads((Path(result.run_dir) / "audit" / "gate.jsonl").read_text().split("\n")[0])
    assert (result.outcome, [layer["layer"] for layer in verdict["layers"]]) == ("done", ["route"])


def test_without_memory_nothing_is_recalled(tmp_path):
    memories = (Record(id="1", text="I left the umbrella in the lab."),)
    assert attempt("default", tmp_path, "standing(robot)", memories=memories)[1]
    assert not attempt("no-memory", tmp_path, "standing(robot)", memories=memories)[1]
