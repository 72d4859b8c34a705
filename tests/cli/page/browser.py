"""Headless Chromium, worked by real key and mouse events."""

# Selenium is only partly typed.
# mypy: allow-untyped-calls

import os
import re
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder

FLAGS = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-smooth-scrolling")
PATIENCE_S = 20

Point = tuple[float, float]


def pixel(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise FileNotFoundError(f"{name} is not on PATH; see scripts/packages.sh")
    return path


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain until {what}")
        time.sleep(0.02)


class Browser:
    def start(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        for flag in FLAGS + (("--no-sandbox",) if os.geteuid() == 0 else ()):
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service(program("chromedriver")), options=options)
        spy = Path(__file__).with_name("spy.js").read_text()
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": spy})
        self.opened = 0

    def open(self, page: Path, address: str, size: tuple[int, int] = (1280, 720)) -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False})
        # With a new query the page loads afresh, even if only the address differs.
        self.opened += 1
        self.driver.get(f"{page.as_uri()}?{self.opened}#{address}")

    def errors(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    def read(self, expression: str, *arguments: object) -> Any:
        return self.driver.execute_script(f"return {expression}", *arguments)

    def property(self, selector: str, name: str) -> Any:
        return self.read("document.querySelector(arguments[0])[arguments[1]]", selector, name)

    def text(self, selector: str = "body") -> str:
        return str(self.property(selector, "innerText"))

    def box(self, selector: str) -> dict[str, float]:
        return dict(self.read("document.querySelector(arguments[0]).getBoundingClientRect()", selector))

    def centre(self, selector: str) -> Point:
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, *keys: str, holding: str | None = None) -> None:
        actions = ActionBuilder(self.driver)
        if holding:
            actions.key_action.key_down(holding)
        actions.key_action.send_keys(list(keys))
        if holding:
            actions.key_action.key_up(holding)
        actions.perform()

    def drag(self, *points: Point) -> None:
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*pixel(points[0])).pointer_down()
        for point in points[1:]:
            actions.pointer_action.move_to_location(*pixel(point))
        actions.pointer_action.pointer_up()
        actions.perform()

    def click(self, target: str | Point) -> None:
        self.drag(self.centre(target) if isinstance(target, str) else target)

    def hover(self, point: Point) -> None:
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*pixel(point))
        actions.perform()

    def turn_wheel(self, point: Point, pixels: int) -> None:
        actions = ActionBuilder(self.driver)
        actions.wheel_action.scroll(*pixel(point), delta_y=pixels)
        actions.perform()


class Page(Browser):
    """What a user sees of the page from `barehand view`."""

    def seconds(self) -> float:
        return float(self.text("#clock").split()[0])

    def frame(self) -> int:
        return int(re.findall(r"frame (\d+)", self.text("#clock"))[0])

    def is_playing(self) -> bool:
        return self.text("#play") == "Pause"

    def address(self) -> dict[str, str]:
        return dict(parse_qsl(self.read("location.hash.slice(1)")))

    def choice(self) -> tuple[str, str]:
        """The hand, and the gesture whose conditions are shown."""
        return self.property("#hand", "value"), re.findall(r"Conditions of (.*)", self.text())[0]

    def gesture(self, name: str) -> tuple[bool, str]:
        """Whether the gesture's first row is green, and its text."""
        colour, text = self.read("""[...document.querySelectorAll("button")]
            .filter((button) => button.textContent === arguments[0])
            .map((button) => button.parentElement.parentElement)
            .map((row) => [getComputedStyle(row).backgroundColor, row.innerText])[0]""", name)
        red, green, blue = map(int, re.findall(r"\d+", colour)[:3])
        return green > max(red, blue), text

    def labels(self) -> list[dict[str, Any]]:
        return list(self.read("spied.labels()"))

    def timeline_texts(self) -> list[str]:
        return [label["text"] for label in self.labels() if label["place"] == "timeline"]

    def x_of(self, seconds: float) -> float:
        """By the plots' axis, with which the timeline must line up."""
        return self.box(".plot")["x"] + float(self.read("parts[2].plots[0].graph.toDomXCoord(arguments[0])",
                                                        seconds))

    def on_timeline(self, row: str, seconds: float) -> Point:
        name = next(label for label in self.labels() if label["text"] == row)
        return self.x_of(seconds), (name["top"] + name["bottom"]) / 2
