"""Reads a pylock.toml, and fails unless each supported Python and system has a wheel of all that it needs."""

import sys
import tomllib
from urllib.parse import unquote

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

PYTHONS = [(3, 11, 0), (3, 11, 5), (3, 12, 0), (3, 13, 0), (3, 14, 0), (3, 15, 0)]


def linux(machine: str) -> list[str]:
    return [f"manylinux2014_{machine}", *(f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 29))]


SYSTEMS = [
    ("linux", "Linux", "x86_64", linux("x86_64")),
    ("linux", "Linux", "aarch64", linux("aarch64")),
    ("darwin", "Darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64"))),
    ("darwin", "Darwin", "arm64", list(tags.mac_platforms((13, 0), "arm64"))),
    ("win32", "Windows", "AMD64", ["win_amd64"]),
]

packages, lacking = tomllib.load(sys.stdin.buffer)["packages"], []
for python in PYTHONS:
    version, abi = ".".join(map(str, python)), f"cp{python[0]}{python[1]}"
    for name, system, machine, platforms in SYSTEMS:
        usable = {
            *tags.cpython_tags(python[:2], [abi], platforms),
            *tags.compatible_tags(python[:2], abi, platforms),
        }
        place = {"sys_platform": name, "platform_system": system, "platform_machine": machine}
        place |= {"python_full_version": version, "os_name": "nt" if name == "win32" else "posix"}
        for package in packages:
            if "marker" in package and not Marker(package["marker"]).evaluate(place):
                continue
            files = [unquote(wheel["url"].rpartition("/")[2]) for wheel in package.get("wheels", ())]
            if not any(parse_wheel_filename(file)[3] & usable for file in files):
                lacking.append(
                    f"{package['name']} {package['version']}: Python {version}, {system} {machine}"
                )
if lacking:
    sys.exit("\n".join(["These have no wheel:", *lacking]))
