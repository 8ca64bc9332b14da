"""The scene editor, in Chromium."""

import pytest
from console_support import PHONE, console_for, serving, visiting
from playwright.sync_api import expect

from agentos_cli.console.station import Station
from agentos_core.scene_file import load_scene
from support import DIVIDER, SHARED, needs_shared, write_map, write_scene

# Chromium draws without a GPU here, so fewer pixels cost less.
SMALL = {"width": 860, "height": 520}
MARKUP = "<img src=x onerror=alert(1)>"
TO_SCREEN = """([x, y]) => {
    const world = document.querySelector("#map > g").getScreenCTM();
    const point = new DOMPoint(x, y).matrixTransform(world);
    return [point.x, point.y];
}"""


class Editor:
    """Points are in metres on the map."""

    def __init__(self, page):
        self.page = page
        expect(page.locator("#file")).not_to_be_empty()
        self.settle()

    def settle(self):
        self.page.wait_for_selector("#editor[aria-busy=false]")

    def press(self, label):
        self.page.click(f'button:text-is("{label}"):visible')

    def screen(self, point):
        return self.page.evaluate(TO_SCREEN, point)

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*self.screen(point))
        self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.screen(end))
        self.page.mouse.up()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def fill(self, label, text):
        self.page.fill(f'[aria-label="{label}"]', text)
        self.keys("Enter")

    def place(self, tool, name, *points):
        self.press(tool)
        self.click(*points)
        self.fill("Name", name)


@needs_shared
def test_a_scene_is_drawn_on_the_house_map_and_then_run(browser, tmp_path):
    house = SHARED / "data/maps/house/map.yaml"
    console_on_map = console_for(folder=tmp_path, opened=house, approval="auto")
    with console_on_map as console, visiting(browser, console, SMALL) as page:
        editor = Editor(page)
        editor.press("Rectangle")
        editor.drag((-2.3, -5.4), (4.7, 2.2))
        editor.fill("Name", "Living room")
        # The first corner is drawn to the living room's.
        corners = [(4.8, -5.4), (9.3, -5.4), (9.3, -0.5), (4.9, -0.5)]
        editor.place("Polygon", "Kitchen", *corners, corners[0])
        editor.drag((9.3, -0.5), (9.3, 0.5))
        editor.place("Door", "Playroom door", (-8.8, -1.4))
        editor.place("Surface", "Cart", (7, -3.5))
        editor.place("Item", "Mug", (7, -3.5))
        editor.fill("Aliases", f"cup, {MARKUP}")
        expect(page.locator("[data-entry=mug]")).to_have_text(f"mug (cup, {MARKUP})")
        assert page.locator("img").count() == 0
        editor.press("cart")
        editor.fill("Name", "Trolley")
        editor.press("Robot")
        editor.click((3.5, 0.8))
        expect(page.locator("#verdict")).to_have_text("The robot can get to everything")

        editor.press("Run this scene")
        page.locator("#asking-yes").click()
        page.get_by_label("Instruction").wait_for()
        scene = load_scene(tmp_path / "scene.yaml")
        assert scene.site.rooms["kitchen"].polygon.bounds == pytest.approx(
            (4.7, -5.4, 9.3, 0.5), abs=0.06
        )
        assert scene.things["mug"].at == "trolley"
        assert scene.things["playroom_door"].size.y == pytest.approx(1, abs=0.1)
        console.station.desk.submit(goal="at(mug, living_room)")
        expect(page.locator("#chat .badge.done")).to_be_visible()


def test_faults_show_beside_their_fields_and_no_work_is_lost(browser, tmp_path):
    path = write_scene(tmp_path, truth={"things": {"box": {"mass": 2}}})
    attached = serving(Station(None, None), tmp_path, path)
    with attached as console, visiting(browser, console, SMALL) as page:
        editor = Editor(page)
        editor.drag((2, 1.8), (4, 0.6))
        expect(page.locator("[data-field=at] .fault")).to_contain_text("overlaps a wall")
        editor.press("Save")
        expect(page.locator("#problem")).to_contain_text("overlaps a wall")
        editor.press("Dismiss")
        editor.press("Undo")
        editor.place("Obstacle", "Safe", (4, 2))
        editor.fill("Width", "0")
        expect(page.locator("[data-field=size] .fault")).to_contain_text("greater than or equal")
        editor.fill("Width", "1,1")
        expect(page.locator("#findings")).to_contain_text(
            "no route to box: the way is blocked by safe"
        )

        warnings = []
        page.once("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
        page.get_by_role("link", name="Runs").click(no_wait_after=True)
        editor.press("Open")
        editor.press("flat")
        expect(page.locator("#asking")).to_contain_text("not saved")
        assert warnings == ["beforeunload"]
        editor.press("Cancel")

        path.write_text(theirs := path.read_text() + "# theirs\n")
        editor.press("Run this scene")
        expect(page.locator("#asking")).to_contain_text("has changed since it was opened")
        assert path.read_text() == theirs
        editor.press("Replace")
        expect(page.locator("#asking")).to_contain_text("take it at their next start")
    assert load_scene(path).things["safe"].size.y == 1.1
    assert "mass: 2" in path.read_text()


def test_the_keyboard_alone_draws_and_moves(browser, tmp_path):
    path = write_scene(tmp_path)
    with console_for(opened=path) as console, visiting(browser, console, SMALL) as page:
        editor = Editor(page)
        page.get_by_role("button", name="Rectangle").press("Enter")
        editor.keys("Enter", "Shift+ArrowRight", "Shift+ArrowDown", "Enter")
        expect(page.locator("#entry-name")).to_be_focused()
        page.keyboard.type("Nook")
        editor.keys("Escape", "c", "Shift+ArrowLeft")
        page.locator("[data-entry=desk]").press("Enter")
        editor.keys("ArrowLeft", "ArrowLeft", "r", "r", "Control+z", "+")
        page.locator("[data-entry=shelf]").press("Enter")
        editor.keys("Delete", "Control+s")
    scene = load_scene(path)
    assert scene.site.rooms["nook"].polygon.exterior.coords[:4] == [
        (3.5, 2),
        (4.5, 2),
        (4.5, 1.5),
        (4, 1.5),
    ]
    assert scene.things["desk"].pose == pytest.approx((2.4, 3.4, 0.262))
    assert ("shelf" in scene.things, scene.things["box"].pose.xy) == (False, (7, 3.3))


def test_a_phone_brings_a_map_and_edits_by_touch(browser, tmp_path):
    file, folder = write_map(tmp_path / "Site.yaml", DIVIDER), tmp_path / "scenes"
    folder.mkdir()
    phone = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
    with console_for(folder=folder) as console, visiting(browser, console, **phone) as page:
        page.locator("#upload").set_input_files([file, file.with_suffix(".pgm")])
        expect(page.locator("#file")).to_have_text("scene.yaml: not saved")
        page.get_by_role("button", name="Propose rooms").tap()
        page.get_by_role("button", name="Surface").tap()
        page.wait_for_selector("#editor[aria-busy=false]")
        start, end = (page.evaluate(TO_SCREEN, point) for point in ((6, 3), (7, 1)))
        page.touchscreen.tap(*start)
        expect(page.get_by_label("Name", exact=True)).to_have_value("surface_1")
        finger = page.context.new_cdp_session(page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        # Chromium would take a tap so soon after a flick as meant to halt it.
        page.locator("#save").click()
        page.locator("#asking-yes").click()
        expect(page.locator("#file")).to_have_text("scene.yaml: saved")
        expect(page.locator("#stop")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    scene = load_scene(folder / "scene.yaml")
    assert list(scene.site.rooms) == ["room_1", "room_2"]
    assert scene.things["surface_1"].centre.xy == pytest.approx((7, 1), abs=0.1)
