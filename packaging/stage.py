"""Gathers the programs, every library that they load and the licences of those, into a relocatable folder."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEPS = Path(os.environ["BIFOLIO_DEPS"])
PROGRAMS = ["bifolio", "bifolio-reader", "bifolio-vision"]
# Opened by name at run time, so the linker does not know of them.
PLUGINS = [
    "wheels/openvino/libs/libopenvino_*_cpu_plugin.so",
    "wheels/openvino/libs/libopenvino_onnx_frontend.so.*",
    "wheels/openvino/libs/libopenvino_ir_frontend.so.*",
    "conda/lib/libonnxruntime.so.1",
]
COMPILED_IN = ["cli11", "cpp-httplib", "libboost-headers", "nlohmann_json"]
# The GNU compiler's runtime libraries carry an exception that lets any program ship them.
COPYLEFT = re.compile(r"(?<!L)GPL(?!.*GCC-exception)")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def libraries_of(binaries: Iterable[Path]) -> dict[str, Path]:
    """By the name that the loader asks for. The C library is the system's."""
    found: dict[str, Path] = {}
    for binary in binaries:
        for name, path in re.findall(r"(\S+) => (\S+)", output_of("ldd", binary)):
            if path == "not":
                raise SystemExit(f"{binary} needs {name}, which is not installed")
            if Path(path).resolve().is_relative_to(DEPS):
                found.setdefault(name, Path(path))
    return found


def copy_licences(libraries: Iterable[Path], target: Path) -> None:
    shipped = {library.resolve() for library in libraries}
    index = ["Bifolio ships these components. Each folder here holds the terms of one of them.", ""]
    for record in sorted((DEPS / "conda/conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        name, terms = package["name"], package.get("license", "")
        if name not in COMPILED_IN and shipped.isdisjoint(DEPS / "conda" / f for f in package["files"]):
            continue
        if all(COPYLEFT.search(choice) for choice in terms.split(" OR ")):
            raise SystemExit(f"{name} is under {terms}, which Bifolio does not ship")
        index.append(f"{name} {package['version']}: {terms}")
        texts = Path(package["link"]["source"], "info/licenses")
        if not texts.parent.is_dir():
            raise SystemExit(f"The licence of {name} has left the package cache. Delete .deps and try again.")
        if texts.is_dir():
            shutil.copytree(texts, target / name)
        for text in (f for f in package["files"] if f.startswith("share/licenses/")):
            (target / name).mkdir(parents=True, exist_ok=True)
            shutil.copy(DEPS / "conda" / text, target / name)
    for record in sorted((DEPS / "wheels").glob("*.dist-info")):
        name, version = record.stem.split("-")
        index.append(f"{name} {version}: see its folder")
        shutil.copytree(record / "licenses", target / name)
    (target / "INDEX.txt").write_text("\n".join(index) + "\n")


def place(source: Path, target: Path, search_path: str, names: dict[Path, str]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    target.chmod(0o755)
    if source.is_relative_to(DEPS / "conda"):
        output_of(next(DEPS.glob("conda/bin/*-strip")), "--strip-debug", target)
    # As RPATH, it outranks LD_LIBRARY_PATH, where a user may have other versions of these libraries.
    output_of("patchelf", "--force-rpath", "--set-rpath", search_path, target)
    # Some libraries go by several names, through links. A wheel cannot hold links, so each gets one name.
    for needed in output_of("patchelf", "--print-needed", target).split():
        if (name := names.get((DEPS / "conda/lib" / needed).resolve(), needed)) != needed:
            output_of("patchelf", "--replace-needed", needed, name, target)


def stage(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    programs = [ROOT / "build/release/bin" / name for name in PROGRAMS]
    plugins = [next(DEPS.glob(pattern)) for pattern in PLUGINS]
    libraries = libraries_of([*programs, *plugins]) | {plugin.name: plugin for plugin in plugins}
    names = {library.resolve(): name for name, library in libraries.items()}
    for program in programs:
        place(program, folder / "bin" / program.name, "$ORIGIN/../lib", names)
    for library, name in names.items():
        place(library, folder / "lib" / name, "$ORIGIN", names)
    copy_licences(libraries.values(), folder / "licenses")
    for name in ("LICENSE", "README.md"):
        shutil.copy(ROOT / name, folder)
