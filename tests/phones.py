"""A small phone in either engine, so one test serves both. Playwright cannot drive the system WebKit."""

import os
from contextlib import contextmanager, suppress

from playwright.sync_api import Error
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.programs import find, free_port, running, wait_for

WIDTH, HEIGHT = 360, 560
SHOWN = "[...document.querySelectorAll(argument)].filter(each => each.getClientRects().length)"
# The middle of the first control that matches, once a finger could land on it.
REACH = """{
    const [selector, words] = argument;
    const control = [...document.querySelectorAll(selector)]
        .find(each => each.getClientRects().length && each.innerText.includes(words));
    if (!control || document.readyState !== "complete") return null;
    control.scrollIntoView({block: "center"});
    const box = control.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    return control.contains(document.elementFromPoint(x, y)) ? [Math.round(x), Math.round(y)] : null;
}"""


class Phone:
    """What a player does. Each engine supplies `run`, `touch`, `type`, `open_tab` and `switch_to`."""

    def look(self, expression, argument=None):
        """None while a page is on its way."""
        with suppress(Error, WebDriverException):
            return self.run(f"argument => {expression}", argument)

    def texts(self, selector):
        return self.look(f"{SHOWN}.map(each => each.innerText.trim())", selector)

    def expect(self, selector, texts):
        with suppress(AssertionError):
            wait_for(lambda: self.texts(selector) == texts, 90)
        assert self.texts(selector) == texts, self.texts("body")

    def sees(self, words):
        with suppress(AssertionError):
            wait_for(lambda: words in "".join(self.texts("body") or []), 90)
        assert words in self.texts("body")[0]

    def expect_score(self, *scores):
        self.expect(".scoreboard .score", [str(points) for points in scores])

    def expect_stored(self, count):
        self.expect(".hands tbody td:first-child", [str(number + 1) for number in range(count)])
        self.expect("#queue", [])

    def is_in_view(self, selector):
        """Whole, within a small phone's height, and under nothing else."""
        return self.look(
            f"""{SHOWN}.some(each => {{
                const box = each.getBoundingClientRect();
                const top = document.elementFromPoint(box.x + box.width / 2, box.y + 2);
                return box.top >= 0 && box.bottom <= {HEIGHT} && each.contains(top);
            }})""",
            selector,
        )

    def ticked(self):
        return self.look("[...document.querySelectorAll('.scoring input:checked')].map(each => each.value)")

    def reach(self, words, selector="a, button, summary, label"):
        return wait_for(lambda: self.look(REACH, [selector, words]), 90)

    def press(self, words, selector="a, button, summary, label"):
        self.touch(*self.reach(words, selector))

    def pick(self, seat, *taps):
        self.press("", f".callers [data-value='{seat}']")
        for words in taps:
            self.press(words, ".played label")

    def save(self, seat, *taps):
        self.pick(seat, *taps)
        self.press("Save the hand")

    def join(self, code):
        """In a new tab, as a scanned code opens one."""
        tab = self.open_tab(self.wifi.address)
        self.press("Type your table's code")
        self.press("", "[name=code]")
        self.type(code)
        self.press("Open my table")
        self.sees("Who called?")
        return tab

    def back(self):
        self.run("() => history.back()", None)

    def reload(self):
        self.run("() => { window.isOld = true; location.reload(); }", None)
        wait_for(lambda: self.look("!window.isOld && document.readyState === 'complete'"))


class Chromium(Phone):
    def __init__(self, hall, wifi):
        self.wifi = wifi
        self.context = hall.browser.new_context(viewport={"width": WIDTH, "height": HEIGHT})
        self.context.set_default_timeout(90_000)
        self.context.on("weberror", lambda raised: hall.script_errors.append(raised.error))

    def run(self, function, argument):
        return self.page.evaluate(function, argument)

    def touch(self, x, y, times=1):
        self.page.mouse.click(x, y, click_count=times)

    def type(self, text):
        for at, keys in enumerate(text.split("\t")):
            if at:
                self.page.keyboard.press("Tab")
            self.page.keyboard.type(keys)

    def open_tab(self, address):
        self.page = self.context.new_page()
        self.page.goto(address)
        return self.page

    def switch_to(self, tab):
        self.page = tab
        tab.bring_to_front()

    def close_tab(self):
        self.page.close()

    def forget_cookies(self):
        self.context.clear_cookies()

    def close(self):
        self.context.close()


class WebKit(Phone):
    """Each Wi-Fi has its own port, and so the phone its own storage."""

    def __init__(self, driver, wifi):
        self.driver, self.wifi, self.home = driver, wifi, driver.current_window_handle

    def run(self, function, argument):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def touch(self, x, y, times=1):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y)
        for _ in range(times):
            actions.pointer_action.click()
        actions.perform()

    def type(self, text):
        keys = text.replace("\t", webdriver.Keys.TAB).replace("\n", webdriver.Keys.RETURN)
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def open_tab(self, address):
        self.driver.switch_to.new_window("window")
        self.driver.set_window_size(WIDTH, HEIGHT + 80)
        self.driver.get(address)
        return self.driver.current_window_handle

    def switch_to(self, tab):
        self.driver.switch_to.window(tab)

    def close_tab(self):
        self.driver.close()
        self.switch_to(self.home)

    def forget_cookies(self):
        self.driver.delete_all_cookies()

    def close(self):
        self.driver.delete_all_cookies()
        for tab in set(self.driver.window_handles) - {self.home}:
            self.switch_to(tab)
            self.driver.close()
        self.switch_to(self.home)


@contextmanager
def webkit(folder):
    """WebKitGTK's own browser, on a screen that nobody sees."""
    screen, port = folder / "screen.log", free_port()
    with running([find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], screen):
        number = wait_for(lambda: next(filter(str.isdecimal, screen.read_text().splitlines()), None))
        variables = os.environ | {
            "DISPLAY": f":{number}",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with running([find("WebKitWebDriver"), f"--port={port}"], folder / "driver.log", env=variables):
            wait_for(lambda: webdriver.common.utils.is_connectable(port, "127.0.0.1"))
            driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=webdriver.WebKitGTKOptions())
            yield driver
            driver.quit()
