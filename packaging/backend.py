"""Lets pip and uv install from a checkout or a git URL, by handing the work to `./dev package` (PEP 517)."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    command = [str(ROOT / "dev"), "package", "wheel", "--into", str(Path(wheel_directory).resolve())]
    return Path(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = f"bifolio-{(ROOT / 'VERSION').read_text().strip()}"
    target = Path(sdist_directory).resolve() / f"{name}.tar.gz"
    subprocess.run(["git", "archive", f"--prefix={name}/", "--output", target, "HEAD"], cwd=ROOT, check=True)
    return target.name
