"""Headless Chromium, for pages on disk."""

from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

# Its sandbox cannot start as root, nor in most containers.
FLAGS = ("--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
         "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND")


def start_browser() -> Any:
    """Use it in a `with`."""
    options: Any = webdriver.ChromeOptions()
    for flag in (*FLAGS, "--remote-debugging-pipe"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)


def set_screen(browser: Any, width: int, height: int, phone: bool = False) -> None:
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 1 + phone, "mobile": phone})
