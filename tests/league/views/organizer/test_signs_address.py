"""Which of a laptop's addresses the signs carry. Its adapters are made up, and nothing connects to them."""

import re

import ifaddr
import pytest
from django.contrib.auth.models import User

from league.runtime import phone_switch
from league.runtime.phone_switch import PhoneSwitch
from league.views.organizer import access, addresses
from tests.nights import planned, words
from tests.page_forms import press

CONSOLE, PHONES = "/organize/events/club-night/", "/organize/phones/"
BOX, WIRED, WIFI, VPN = "192.168.56.1", "192.168.0.7", "10.0.0.5", "10.8.0.2"
NAMES = {BOX: "VirtualBox Host-Only Adapter", VPN: "tun0", WIRED: "Ethernet", WIFI: "Intel Wi-Fi 6"}


class Laptop:
    def __init__(self, browser, monkeypatch, settings):
        self.browser, self.has, self.monkeypatch, self.settings = browser, list(NAMES), monkeypatch, settings
        monkeypatch.setattr(ifaddr, "get_adapters", self.adapters)
        self.start()

    def adapters(self):
        return [ifaddr.Adapter(each, NAMES[each], [ifaddr.IP(each, 24, "")]) for each in self.has]

    def start(self, *hosts):
        self.settings.ALLOWED_HOSTS = ["localhost", *hosts]
        self.switch = PhoneSwitch(8000, lambda host: None, is_on=True, is_remembered=True, busy_port=None)
        self.monkeypatch.setattr(PhoneSwitch, "current", self.switch)

    def is_reached_at(self, address, by="10.0.0.50", host=""):
        self.switch.see_request(f"{host or address}:8000", by, address)

    def on_the_signs(self, **headers):
        page = self.browser.get(f"{CONSOLE}links/", headers=headers)
        return re.search(r'href="http://([^/]+?)(:8000)?/t/', page.text)[1]

    def says(self, page):
        return words(self.browser.get(page))


@pytest.fixture
def laptop(organizer, club, monkeypatch, settings, tmp_path):
    planned(club)
    User.objects.update(is_staff=True)
    organizer.defaults["HTTP_HOST"] = "localhost"
    monkeypatch.setattr(phone_switch, "data_folder", lambda: tmp_path)
    for module in (access, addresses):
        monkeypatch.setattr(module, "is_a_laptop", lambda: True)
    return Laptop(organizer, monkeypatch, settings)


def test_a_guess_passes_over_virtual_adapters_and_says_that_it_is_one(laptop):
    laptop.has = [BOX, VPN, WIFI]
    assert (laptop.on_the_signs(), "Try a phone, or pick" in laptop.says(f"{CONSOLE}links/")) == (WIFI, True)
    assert "The address on the signs" in laptop.says(PHONES)
    laptop.has = [WIFI]
    assert "several addresses" not in laptop.says(f"{CONSOLE}links/") + laptop.says(PHONES)


def test_the_signs_carry_what_most_phones_reached_also_after_a_restart(laptop):
    laptop.browser.post(f"{CONSOLE}links/")
    laptop.is_reached_at(BOX, by=BOX)  # The laptop's own browser.
    assert (laptop.on_the_signs(), "has changed" in laptop.says(CONSOLE)) == (WIRED, False)
    laptop.is_reached_at(VPN, by="10.8.0.1")
    laptop.is_reached_at(WIFI)
    assert laptop.on_the_signs() == VPN
    laptop.is_reached_at(WIFI, by="10.0.0.51")
    assert (laptop.on_the_signs(), "has changed" in laptop.says(CONSOLE)) == (WIFI, True)
    laptop.start()
    assert (laptop.on_the_signs(), "Try a phone" in laptop.says(f"{CONSOLE}links/")) == (WIFI, False)


def test_a_pick_comes_first_until_it_is_given_up(laptop):
    laptop.is_reached_at(WIFI)
    assert "A phone has reached Upcard" in laptop.says(PHONES)
    press(laptop.browser, laptop.browser.get(PHONES), "Use this one")
    assert (laptop.on_the_signs(), "Waiting for the first phone" in laptop.says(PHONES)) == (WIRED, True)
    laptop.start()
    assert laptop.on_the_signs() == WIRED
    press(laptop.browser, laptop.browser.get(PHONES), "Let Upcard choose")
    assert laptop.on_the_signs() == WIFI


def test_an_address_that_the_laptop_has_lost_is_not_used(laptop):
    laptop.is_reached_at(WIRED)
    laptop.browser.post(PHONES, {"address": VPN})
    laptop.browser.post(f"{CONSOLE}links/")
    laptop.has = [BOX, WIFI]
    assert (laptop.on_the_signs(), "has changed" in laptop.says(CONSOLE)) == (WIFI, True)
    assert "no longer has that address" in words(laptop.browser.post(PHONES, {"address": WIRED}, follow=True))


def test_no_host_header_puts_an_address_on_the_signs_but_one_that_the_settings_name(laptop):
    laptop.start("*", "euchre.lan")
    laptop.is_reached_at(WIFI, host="elsewhere.example")
    laptop.is_reached_at(WIFI, host=BOX, by="10.0.0.51")
    for host in ("elsewhere.example", f"{BOX}:8000", f"{WIFI}:9"):
        assert laptop.on_the_signs(Host=host) == WIFI
    assert laptop.on_the_signs(Host="euchre.lan:8000") == "euchre.lan"
    laptop.switch.turn(False)
    assert laptop.on_the_signs(Host="elsewhere.example").startswith("127.0.0.1")


def test_without_a_switch_the_signs_say_how_to_let_phones_in(organizer, club):
    planned(club)
    assert "serve --lan" in words(organizer.get(f"{CONSOLE}links/", headers={"Host": "localhost"}))
