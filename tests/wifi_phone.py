"""A phone on the laptop's Wi-Fi, played on this machine's own interfaces."""

import socket
from http.client import HTTPConnection

from league.runtime.network import lan_addresses


def laptops_address():
    return lan_addresses()[0]


def as_a_phone(port):
    """It calls from an address that is on no interface's list, so it isn't taken for the laptop itself."""
    return HTTPConnection(laptops_address(), port, timeout=30, source_address=("127.0.0.2", 0))


def is_listening(address, port):
    with socket.socket() as caller:
        return caller.connect_ex((address, port)) == 0
