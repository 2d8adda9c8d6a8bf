"""`python -m tests.wheels`: check that each kind of computer can install the site with no compiler.

`pip download --platform` chooses wheels for another computer, but evaluates markers for this one.
So pip is told to follow no dependencies, and they are followed here, with the other's markers.
"""

import argparse
import re
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import Path as ZipPath

from packaging.metadata import parse_email
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

PROJECT = Path(__file__).parents[1]
PYTHONS = ["3.11", "3.15"]
PLAIN_PYTHON = {"http-ece", "rcssmin"}
"""These install from source with no compiler."""


@dataclass(frozen=True)
class Computer:
    sys_platform: str
    system: str
    machine: str
    tags: list[str]

    def markers(self, python):
        return {
            "os_name": "nt" if self.sys_platform == "win32" else "posix",
            "sys_platform": self.sys_platform,
            "platform_system": self.system,
            "platform_machine": self.machine,
            "python_version": python,
            "python_full_version": f"{python}.9",
        }


def _linux(machine):
    """With glibc 2.28, as in Debian 10. Unlike those of macOS, pip does not infer older tags."""
    kinds = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 29))]
    return Computer("linux", "Linux", machine, [f"{kind}_{machine}" for kind in kinds])


COMPUTERS = {
    "windows-x64": Computer("win32", "Windows", "AMD64", ["win_amd64"]),
    "windows-arm": Computer("win32", "Windows", "ARM64", ["win_arm64"]),
    "mac-intel": Computer("darwin", "Darwin", "x86_64", ["macosx_15_0_x86_64"]),
    "mac-arm": Computer("darwin", "Darwin", "arm64", ["macosx_15_0_arm64"]),
    "linux-x64": _linux("x86_64"),
    "linux-arm": _linux("aarch64"),
}


def applying(requirements, markers, extras=()):
    """Those whose markers hold, for a package that is installed with these extras."""
    environments = [markers | {"extra": extra} for extra in ("", *extras)]
    parsed = map(Requirement, requirements)
    return [one for one in parsed if not one.marker or any(map(one.marker.evaluate, environments))]


def faults_of(computer, python, folder, known):
    """`known` keeps the requirements of each pinned release that runs anywhere."""
    markers = computer.markers(python)
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted, pins = applying(project["dependencies"], markers), _pins(markers)
    found = {name: known[name, pin] for name, pin in pins.items() if (name, pin) in known}
    found |= {name: distribution(name).requires or [] for name in PLAIN_PYTHON}
    seen, faults = set(), []
    while wanted := [one for one in wanted if str(one) not in seen]:
        seen.update(map(str, wanted))
        new = {}
        for one in wanted:
            pin = pins.get(name := _name(one))
            if pin and pin not in one.specifier:
                faults.append(f"{name} is pinned to {pin}, but must be {one.specifier}")
            if name not in found:
                new[name], found[name] = f"{name}=={pin}" if pin else f"{name}{one.specifier}", []
        faults += [f"no wheel of {one}" for one in _download(new, computer, python, folder)]
        for wheel in folder.glob("*.whl"):
            name, version, _build, tags = parse_wheel_filename(wheel.name)
            found[name] = _requirements_in(wheel)
            if all(tag.platform == "any" for tag in tags):
                known[name, version] = found[name]
            wheel.unlink()
        wanted = [
            need for one in wanted for need in applying(found[_name(one)], markers, one.extras)
        ]
    return faults


def _name(requirement):
    return canonicalize_name(requirement.name)


def _pins(markers):
    lines = (PROJECT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = applying([line for line in lines if line[:1].isalpha()], markers)
    return {_name(pin): Version(str(pin.specifier).removeprefix("==")) for pin in pins}


def _download(releases, computer, python, folder):
    """Returns those that pip could not find. It stops at the first, so it is run again."""
    if not releases:
        return []
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={python}.9", *releases.values()]
    command += [f"--platform={tag}" for tag in computer.tags]
    pip = subprocess.run(command, capture_output=True, text=True)
    if pip.returncode == 0:
        return []
    if not (blamed := re.search(r"No matching distribution found for ([\w-]+)", pip.stderr)):
        sys.exit(pip.stderr)
    return [releases.pop(blamed[1]), *_download(releases, computer, python, folder)]


def _requirements_in(wheel):
    [details] = [path for path in ZipPath(wheel).iterdir() if path.name.endswith(".dist-info")]
    return parse_email((details / "METADATA").read_bytes())[0].get("requires_dist", [])


def main():
    parser = argparse.ArgumentParser("python -m tests.wheels", description=__doc__)
    parser.add_argument("--computer", nargs="+", choices=COMPUTERS, default=list(COMPUTERS))
    parser.add_argument("--python", nargs="+", default=PYTHONS)
    options = parser.parse_args()
    has_failed, known = False, {}
    with TemporaryDirectory() as folder:
        for python in sorted(options.python, key=Version):
            for name in options.computer:
                faults = faults_of(COMPUTERS[name], python, Path(folder), known)
                print(f"{name}, Python {python}: {'; '.join(faults) or 'installs'}", flush=True)
                has_failed |= bool(faults)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
