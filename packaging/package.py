"""Packs the staged files three ways, and prints the path of each package."""

import argparse
import base64
import hashlib
import json
import platform
import tarfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tomllib
from stage import ROOT, stage

VERSION = (ROOT / "VERSION").read_text().strip()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NAME = f"bifolio-{VERSION}-linux-{platform.machine()}"
GLIBC = "2_34"  # The version that the compiler in environment.yml builds against.
Member = tuple[str, bytes, int]


def members(folder: Path, prefix: str) -> Iterator[Member]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield (
                f"{prefix}{path.relative_to(folder)}",
                path.read_bytes(),
                0o755 if path.stat().st_mode & 0o100 else 0o644,
            )


def add(archive: zipfile.ZipFile, name: str, content: bytes, mode: int = 0o644) -> None:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (0o100000 | mode) << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 4)


def tarball(staged: Path, into: Path) -> Path:
    target = into / f"{NAME}.tar.gz"
    with tarfile.open(target, "w:gz", compresslevel=4) as archive:
        archive.add(
            staged, NAME, filter=lambda entry: entry.replace(uid=0, gid=0, uname="", gname="", deep=False)
        )
    return target


def wheel_metadata(tag: str) -> dict[str, str]:
    fields = [
        "Metadata-Version: 2.4",
        "Name: bifolio",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
    ]
    fields += [f"License-Expression: {PROJECT['license']}", f"Requires-Python: {PROJECT['requires-python']}"]
    for extra, needs in PROJECT["optional-dependencies"].items():
        fields += [
            f"Provides-Extra: {extra}",
            *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs),
        ]
    fields += ["Description-Content-Type: text/markdown", "", (ROOT / PROJECT["readme"]).read_text()]
    scripts = "".join(f"{name} = {function}\n" for name, function in PROJECT["scripts"].items())
    return {
        "METADATA": "\n".join(fields),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: bifolio\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "entry_points.txt": f"[console_scripts]\n{scripts}",
    }


def wheel(staged: Path, into: Path) -> Path:
    tag, info = f"py3-none-manylinux_{GLIBC}_{platform.machine()}", f"bifolio-{VERSION}.dist-info"
    contents = [*members(ROOT / "python", ""), *members(staged, "bifolio/native/")]
    contents += [(f"{info}/{name}", text.encode(), 0o644) for name, text in wheel_metadata(tag).items()]
    target, record = into / f"bifolio-{VERSION}-{tag}.whl", ""
    with zipfile.ZipFile(target, "w") as archive:
        for name, content, mode in contents:
            add(archive, name, content, mode)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
            record += f'"{name}",sha256={digest},{len(content)}\n'
        add(archive, f"{info}/RECORD", f"{record}{info}/RECORD,,\n".encode())
    return target


def mcpb(staged: Path, into: Path) -> Path:
    command = {"command": "${__dirname}/server/bin/bifolio", "args": ["serve"]}
    manifest = {
        "manifest_version": "0.3",
        "name": "bifolio",
        "display_name": "Bifolio",
        "version": VERSION,
        "description": PROJECT["description"],
        "author": {"name": "The Bifolio authors"},
        "license": PROJECT["license"],
        "server": {"type": "binary", "entry_point": "server/bin/bifolio", "mcp_config": command},
        "tools_generated": True,
        "compatibility": {"platforms": ["linux"]},
    }
    target = into / f"{NAME}.mcpb"
    with zipfile.ZipFile(target, "w") as archive:
        add(archive, "manifest.json", json.dumps(manifest, indent=2).encode())
        for member in members(staged, "server/"):
            add(archive, *member)
    return target


def main() -> None:
    packers = {"tarball": tarball, "wheel": wheel, "mcpb": mcpb}
    parser = argparse.ArgumentParser(prog="./dev package", description=__doc__)
    parser.add_argument("kinds", nargs="*", choices=packers, help="default: all")
    parser.add_argument("--into", type=Path, default=ROOT / "dist")
    arguments = parser.parse_args()
    arguments.into.mkdir(parents=True, exist_ok=True)
    stage(staged := ROOT / "build/stage")
    with ThreadPoolExecutor() as pool:
        for package in pool.map(
            lambda kind: packers[kind](staged, arguments.into), arguments.kinds or packers
        ):
            print(package)


if __name__ == "__main__":
    main()
