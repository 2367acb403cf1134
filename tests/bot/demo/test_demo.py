"""`doorcard demo`, played in a real browser."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
KEEP_OFF_THE_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture
def address():
    command = [sys.executable, "-c", "from bot.cli import app; app()", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()


@pytest.mark.skipif(not BROWSER, reason="no Chromium or Chrome on PATH to play the demo in")
def test_a_hand_against_the_computer_plays_out_with_no_manual_refresh(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=KEEP_OFF_THE_NETWORK)
        page = browser.new_page(viewport={"width": 420, "height": 900})
        page.goto(address)
        channel = page.get_by_role("log")
        expect(channel).to_contain_text("/stud solo", timeout=30_000)
        page.locator("#channel-composer-input").press_sequentially("/stud solo")
        page.get_by_role("option", name="/stud solo").click()
        page.get_by_role("button", name="Send", exact=True).click()

        own_cards = channel.get_by_alt_text(re.compile("^Your hand"))
        expect(own_cards.first).to_be_visible(timeout=30_000)
        panel = channel.get_by_role("article").filter(has_text="Your turn. The pot is")
        stay = panel.get_by_role("button", name=re.compile("^(Check|Call|Bring in)"))
        result = channel.get_by_alt_text(re.compile("^Hand 1 of 10, result"))
        for _ in range(60):
            expect(stay.or_(result).first).to_be_attached(timeout=30_000)
            if result.count():
                break
            expect(stay.or_(result).first).to_be_in_viewport()
            stay.evaluate_all("buttons => buttons[0]?.click()")
            page.wait_for_timeout(600)
        expect(channel).to_contain_text(re.compile("(wins|split) the (main )?pot"))
        expect(result).to_be_visible()

        page.get_by_label("Viewing as").select_option(label="Bob")
        expect(own_cards).to_have_count(0)
