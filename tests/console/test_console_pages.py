"""The console's pages, in Chromium."""

import math
from dataclasses import replace

import pytest
from console_support import PHONE, console_for, visiting
from PIL import Image
from playwright.sync_api import expect

from agentos_core.errors import UnavailableError
from agentos_core.plan import Plan, Step
from agentos_planner.bulletin import Bulletin
from support import THINGS, eventually, write_scene

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


def tell(page, sentence):
    page.fill("#sentence", sentence)
    page.keyboard.press("Enter")


def turn_to(page, title):
    with page.expect_navigation():
        page.click(f"nav >> text={title}")


def ended(page, outcome):
    expect(page.locator(f"#chat li:last-child .badge.{outcome}")).to_be_visible()


def within_the_window(page, selector):
    box, window = page.locator(selector).bounding_box(), page.viewport_size
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    return min(box["x"], box["y"]) >= 0 and right <= window["width"] and bottom <= window["height"]


def test_a_task_is_given_previewed_rejected_approved_and_stopped_midway(tmp_path, browser):
    with console_for(write_scene(tmp_path), speed=1) as console, visiting(browser, console) as page:
        agent = console.station.desk.agent
        start = agent.scene().belief.pose
        tell(page, "bring me the box")
        expect(page.locator("#offer")).to_contain_text("I will bring the box to you")
        expect(page.locator("#steps li")).to_have_count(4)
        layers = ["critic", "limits", "preconditions", "goal", "route", "physics"]
        expect(page.locator("#layers .passed")).to_have_text([f"✓ {layer}" for layer in layers])
        page.locator("#moment").press("End")
        expect(page.locator("#clock")).to_contain_text("step 4")
        expect(page.locator(".ghost")).to_be_visible()

        page.click("#reject")
        ended(page, "cancelled")
        expect(page.locator("#chat")).to_contain_text("a person rejected the plan")
        assert agent.scene().belief.pose == pytest.approx(start, abs=0.01)

        tell(page, "bring me the box")
        robot = page.locator("g:has(> .robot)")
        drawn_at = robot.get_attribute("transform")
        page.click("#approve")
        eventually(lambda: (pose := agent.news().pose) and math.dist(pose.xy, start.xy) > 0.3)
        expect(robot).not_to_have_attribute("transform", drawn_at)
        page.click("#stop")
        ended(page, "cancelled")
        expect(page.locator("#halt")).to_contain_text("a person asked it to stop")
        scene = agent.scene()
        assert math.dist(scene.belief.pose.xy, start.xy) > 0.3 and scene.things["box"].at == "shelf"

        tell(page, "go to the lab")
        ended(page, "refused")
        page.click("#resume")
        expect(page.locator("#state")).to_have_text("idle")


def test_approve_is_for_the_plan_on_show_and_a_stale_page_says_so(tmp_path, browser, monkeypatch):
    judged = Bulletin.judged

    def and_then_a_rival(bulletin, verdict, run_dir):
        """As when the gate rejects a cloud model's plan, after passing the robot's own."""
        judged(bulletin, verdict, run_dir)
        plan = Plan((Step("move_to_pose", {"target": "desk"}),))
        judged(bulletin, replace(verdict, approved=False, plan=plan), run_dir)

    def lost(after):
        raise UnavailableError("the planner is slow")

    monkeypatch.setattr(Bulletin, "judged", and_then_a_rival)
    with console_for(write_scene(tmp_path)) as console, visiting(browser, console) as page:
        desk = console.station.desk
        desk.submit("this is the den").result()
        expect(page.locator("#map .of-room")).to_have_text(["den", "lab"])
        desk.submit(goal="at(robot, lab)")
        expect(page.locator("#approve")).to_be_enabled()
        assert page.inner_text("#steps") == "move_to_pose(lab)"
        page.select_option("#candidate", index=1)
        assert page.is_disabled("#approve")

        monkeypatch.setattr(desk.agent, "news", lost)
        expect(page.locator("#halt")).to_contain_text("out of date: the planner is slow")
        assert page.is_hidden("#approval")


def test_on_a_phone_a_question_is_answered_and_the_task_is_remembered(tmp_path, browser):
    boxes = {"box": None, "red_box": THINGS["box"], "blue_box": {"kind": "item", "at": "desk"}}
    scene = write_scene(tmp_path, boxes)
    with console_for(scene) as console, visiting(browser, console, PHONE, has_touch=True) as page:
        tell(page, "bring me the box")
        expect(page.locator("#asked")).to_contain_text("blue_box")
        expect(page.locator("#yes")).to_be_hidden()
        tell(page, "the blue one")
        expect(page.locator("#approve")).to_be_enabled()
        for part in ("#stop", "#approve", "#reject", "#map", "#steps", "#speaker"):
            assert within_the_window(page, part), part
        page.tap("#approve")
        ended(page, "done")
        expect(page.locator("#chat li:last-child")).to_be_in_viewport()

        turn_to(page, "Memory")
        page.fill("#query", "where is the blue box?")
        page.keyboard.press("Enter")
        expect(page.locator("#answer")).to_contain_text("The blue box is with you")
        expect(page.locator("#evidence li").first).to_contain_text("blue_box")
        assert within_the_window(page, "#stop")

        turn_to(page, "Runs")
        page.tap("summary:has(.done)")
        expect(page.locator("details[open] .intact")).to_be_visible()
        expect(page.locator("details[open] img")).not_to_have_js_property("naturalWidth", 0)
        assert within_the_window(page, "#stop")
        assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]


def test_markup_is_shown_as_text_and_a_lost_console_is_announced(tmp_path, browser):
    scene = write_scene(tmp_path, {"box": THINGS["box"] | {"aliases": [MARKUP], "status": MARKUP}})
    Image.new("RGB", (40, 30), "red").save(tmp_path / "frame.png")
    with console_for(scene, remember=True) as console, visiting(browser, console) as page:
        page.click("#map [data-name=box]")
        expect(page.locator("#thing")).to_contain_text(f"also called {MARKUP}")
        tell(page, MARKUP)
        expect(page.locator("#chat .mine")).to_have_text(MARKUP)
        expect(page.locator("#chat .badge")).to_be_visible()
        assert not page.locator("img, b").count()

        turn_to(page, "Runs")
        expect(page.locator("summary")).to_contain_text(MARKUP)
        frame = {"id": MARKUP, "caption": f"a zebra {MARKUP}", "image": str(tmp_path / "frame.png")}
        console.station.desk.agent.memory.add([frame])
        turn_to(page, "Memory")
        page.fill("#query", "zebra")
        page.keyboard.press("Enter")
        expect(page.locator("#evidence li").first).to_contain_text(f"a zebra {MARKUP}")
        expect(page.locator("img")).to_have_js_property("naturalWidth", 40)
        assert not page.locator("b").count() and page.title() == "Memory · AgentOS"

        console.stop()
        expect(page.locator("#lost")).to_be_visible()
        page.click("#stop")
        expect(page.locator("#problem")).to_contain_text("The stop was NOT confirmed")
