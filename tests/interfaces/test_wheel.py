"""What an install puts into site-packages."""

import subprocess
import sys
import tarfile
import zipfile

import pytest
from command_line import ROOT


def built(target, source, folder):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", folder]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next(folder.iterdir())


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, so that what either lacks is missed."""
    unpacked = tmp_path_factory.mktemp("source")
    with tarfile.open(built("sdist", ROOT, tmp_path_factory.mktemp("sdist"))) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(unpacked)
    with zipfile.ZipFile(built("wheel", next(unpacked.iterdir()), tmp_path_factory.mktemp("wheel"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(*folders):
    found = (file for folder in folders for file in (ROOT / folder).rglob("*") if file.is_file())
    return {file.relative_to(ROOT).as_posix() for file in found if "__pycache__" not in file.parts}


def test_the_wheel_holds_the_package_with_the_app_inside_and_nothing_else(wheel):
    app = {f"treeviz/app/{name}" for name in {"dashboard.py", *files_in("pages", "sample_data", ".streamlit")}}
    assert {name for name in wheel if ".dist-info/" not in name} == files_in("treeviz") | app
    assert {"treeviz/py.typed", "treeviz/render/static/graph.js", "treeviz/app/.streamlit/config.toml"} <= set(wheel)


def test_the_wheel_names_its_command_and_its_requirements(wheel):
    info = {name.partition("/")[2]: content.decode() for name, content in wheel.items() if ".dist-info/" in name}
    assert "treeviz = treeviz.cli:main" in info["entry_points.txt"]
    required = [
        line.removeprefix("Requires-Dist: ")
        for line in info["METADATA"].splitlines()
        if line.startswith("Requires-Dist:") and "extra ==" not in line
    ]
    listed = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    assert sorted(required) == sorted(listed)
