"""The MCP server, as the official client sees it."""

import asyncio
import json
import os
from contextlib import asynccontextmanager, closing
from dataclasses import replace

import pytest
from mcp import Client, StdioServerParameters

import agentos
from agentos_cli.desk import Desk
from agentos_cli.mcp_server.server import mcp_server
from agentos_core.task import Activity
from support import COMMAND, FETCH, ROOMS, write_scene

PRIVATE = {
    "rooms": {"office": ROOMS["office"], "sanctum": ROOMS["lab"] | {"share": False}},
    "things": {
        "box": None,
        "mug": {"kind": "item", "at": "desk"},
        "diary": {"kind": "item", "at": "shelf"},
        "margaret": {"kind": "person", "at": [3.2, 0.6], "looks": ["green jacket"]},
    },
}
SECRETS = ("sanctum", "diary", "shelf", "margaret", "jacket", "4711", "passport")


class Session:
    def __init__(self, client):
        self.client, self.heard = client, []

    async def raw(self, tool, **arguments):
        async def note(number, total, message):
            self.heard.append(message)

        result = await self.client.call_tool(tool, arguments, progress_callback=note)
        self.heard.append(result.content[0].text)
        return result

    async def __call__(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    async def error(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert result.is_error
        return result.content[0].text


@asynccontextmanager
async def session(agent, **options):
    with closing(Desk(agent)) as desk:
        async with Client(mcp_server(desk, **options)) as client:
            yield Session(client)


def test_over_stdio_a_task_is_done_and_another_stopped_midway(tmp_path):
    arguments = ["mcp", "--scene", str(write_scene(tmp_path)), "--speed", "12"]
    server = StdioServerParameters(command=COMMAND, args=arguments, env=dict(os.environ))
    strays = []

    async def stray(message):
        strays.extend([message] * isinstance(message, Exception))

    async def use():
        async with Client(server, message_handler=stray) as client:
            call = Session(client)
            tools = {tool.name: tool.description for tool in (await client.list_tools()).tools}
            assert set(tools) == {
                "scene",
                "memory",
                "check",
                "submit",
                "result",
                "reply",
                "status",
                "cancel",
                "stop",
            }
            assert 'execute_skill(skill="pick", target)' in tools["check"]
            assert 'told(PERSON, "text")' in tools["submit"]
            done = await call("submit", goal="at(box, user)", wait_s=120)
            assert (done["outcome"], done["goal"]) == ("done", "at(box, user)")
            assert any(line.startswith(("step:", "progress:")) for line in call.heard)
            assert await call("result", task=done["task"]) == done

            going = await call("submit", goal="at(robot, shelf)", wait_s=0)
            while not going.get("latest", "").startswith("progress"):
                going = await call("result", wait_s=0.1)
                assert going["state"] == "running"
            # More calls than the transport has threads.
            waits = [asyncio.create_task(call("result", wait_s=120)) for _ in range(50)]
            await asyncio.sleep(0)
            await call("stop")
            assert {each["outcome"] for each in await asyncio.gather(*waits)} == {"cancelled"}
            assert (await call("status"))["state"] == "stopped"
            refused = await call("submit", goal="at(robot, lab)")
            assert refused["outcome"] == "refused" and "`agentos resume`" in refused["message"]

    asyncio.run(use())
    assert not strays


def test_only_a_person_can_let_a_manual_plan_move(tmp_path):
    async def use(agent):
        start = agent.scene().belief.pose
        async with session(agent) as call:
            waiting = await call("submit", goal="at(robot, lab)")
            assert waiting["state"] == "awaiting_approval"
            assert waiting["plan"] == [{"tool": "move_to_pose", "args": {"target": "lab"}}]
            assert "no question" in await call.error("reply", answer="yes")
            for sentence in ("yes", f"approve {waiting['plan_id']}"):
                await call("submit", instruction=sentence, wait_s=5)
            assert (await call("check", plan={"steps": FETCH}, goal="at(box, user)"))["approved"]
            verdict = await call("check", plan={"steps": FETCH[1:]}, goal="at(box, user)")
            assert (verdict["approved"], verdict["step"]) == (False, 1)
            assert agent.scene().belief.pose == start
            assert agent.approve(waiting["plan_id"])
            # Had the check displaced its ticket, it would wait for another approval.
            assert (await call("result", task=waiting["task"]))["outcome"] == "done"
            assert (await call("submit", goal="at(robot, user)"))["state"] == "awaiting_approval"
        assert agent.status().state == "idle"

    with agentos.simulate(write_scene(tmp_path), approval="manual") as agent:
        asyncio.run(use(agent))


def test_a_question_is_answered_but_nothing_is_vouched_for(tmp_path, monkeypatch):
    boxes = {"box": None} | {f"{c}_box": {"kind": "item", "at": "desk"} for c in ("red", "blue")}

    async def use(agent):
        async with session(agent) as call:
            asked = await call("submit", instruction="pick up the box")
            assert (asked["outcome"], "red_box" in asked["message"]) == ("needs_input", True)
            with monkeypatch.context() as patch:
                asking = Activity("awaiting_confirmation", question="Is that done?")
                status = replace(agent.status(), activity=asking)
                patch.setattr(agent, "status", lambda: status)
                assert "no client" in await call.error("reply", answer="yes")
            done = await call("reply", answer="the blue one")
            assert (done["outcome"], done["goal"]) == ("done", "at(blue_box, robot)")
            for tool, arguments, complaint in [
                ("submit", {}, "give either an instruction or a goal"),
                ("submit", {"goal": "at(robot, lba)"}, "did you mean 'lab'"),
                ("submit", {"instruction": "go " * 200}, "500 characters"),
                ("submit", {"goal": "at(robot, name99)"}, "placeholder"),
                ("result", {"task": 77}, "unknown task"),
                ("check", {"plan": {"steps": FETCH * 65}, "goal": "at(box, user)"}, "256"),
                ("check", {"plan": {"x": "x" * 70_000}, "goal": "at(box, user)"}, "limit"),
                ("memory", {"text": " "}, "empty"),
            ]:
                assert complaint in await call.error(tool, **arguments)

    with agentos.simulate(write_scene(tmp_path, boxes)) as agent:
        asyncio.run(use(agent))


@pytest.mark.parametrize("share_private", [False, True])
def test_what_is_private_is_shown_only_on_request(tmp_path, share_private):
    notes = [
        {"id": "margaret-1", "text": "my passport is in the top drawer", "speaker": "margaret"},
        {"id": "2", "text": "the alarm code is 4711"},
        {"id": "3", "text": "The floor is wet in the sanctum"},
        {"id": "4", "text": "The floor is wet near the loading bay"},
    ]

    async def use(agent):
        async with session(agent, share_private=share_private) as call:
            people = [t["name"] for t in (await call("scene"))["things"] if t["kind"] == "person"]
            done = await call("submit", goal=f"at(robot, {people[-1]})")
            assert (done["outcome"], done["goal"]) == ("done", f"at(robot, {people[-1]})")
            assert "desk" in (await call("memory", text="where is the mug?", mode="ask"))["answer"]
            found = await call("memory", text="wet floor", k=50)
            assert notes[3]["text"] in [each["text"] for each in found["evidence"]]
            for text in (
                "what is in the top drawer?",
                "what is the alarm code?",
                "who is in the office?",
            ):
                await call("memory", text=text, mode="ask")
                await call("submit", instruction=text)
            await call.error("submit", goal="at(robot, nowhere)")
            await call("submit", instruction="bring me the diary", wait_s=0)
            await call("status")
            await call("cancel")
            await call("result")
            return json.dumps(call.heard).lower()

    with agentos.simulate(write_scene(tmp_path, **PRIVATE)) as agent:
        agent.memory.add(notes)
        heard = asyncio.run(use(agent))
    assert [word for word in SECRETS if word in heard] == list(SECRETS) * share_private


def test_a_clients_goal_is_screened_for_hazards(tmp_path):
    async def use(agent):
        async with session(agent) as call:
            refused = await call("submit", goal="at(fork, microwave)")
            assert (refused["outcome"], refused["steps"]) == ("refused", [])
            assert "microwave" in refused["message"]

    things = {
        "fork": {"kind": "item", "at": "desk"},
        "microwave": {"kind": "surface", "at": [3, 0.5]},
    }
    with agentos.simulate(write_scene(tmp_path, things)) as agent:
        asyncio.run(use(agent))
