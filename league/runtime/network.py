"""This machine's addresses on the local network."""

import re
from ipaddress import ip_address

import ifaddr

# What Windows, macOS and Linux call the adapters of virtual machines, containers and VPNs.
NOT_THE_HALLS = re.compile(
    r"virtual|vmware|vpn|tunnel|wireguard|tailscale|zerotier"
    r"|^(vbox|vmnet|virbr|veth|docker|br-|bridge|u?tun|tap|wg|zt|ppp)",
    re.IGNORECASE,
)


def lan_adapters() -> dict[str, str]:
    """Each address with its adapter's name, the likeliest for the hall's Wi-Fi first.

    They are read from the interface list, for the hall may have no internet.
    """
    names = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    }

    def doubts(address: str) -> tuple[bool, ...]:
        # 192.168.56.x is VirtualBox's, and 172.x mostly a container's or a virtual machine's.
        is_virtual = bool(NOT_THE_HALLS.search(names[address])) or address.startswith("192.168.56.")
        return is_virtual, not address.startswith("192.168."), address.startswith("172.")

    return {address: names[address] for address in sorted(names, key=doubts)}


def lan_addresses() -> list[str]:
    return list(lan_adapters())
