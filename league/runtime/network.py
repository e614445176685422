"""This machine's addresses on the local network."""

from ipaddress import ip_address

import ifaddr


def lan_addresses() -> list[str]:
    """Read from the interface list, for the hall may have no internet. Likely Wi-Fi addresses come first."""
    found = [
        ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # 172.x is mostly a container's or a virtual machine's own network.
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172."))
    )
