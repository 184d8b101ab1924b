#!/usr/bin/env python3
"""Builds the images that the tools name, and writes the configuration that Galaxy needs."""

import argparse
import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
TOOLS = HERE / "tools"
# The report tools escape all that users wrote, so Galaxy may show their HTML as it is.
REPORT_TOOLS = ("predict", "train", "evaluate", "motifs")
DOCKER_ENVIRONMENT = {
    "runner": "local",
    # Galaxy gives a job one core unless told.
    "local_slots": min(os.cpu_count() or 1, 4),
    "docker_enabled": True,
    "docker_sudo": False,
    "docker_net": "none",
    "require_container": True,
}


def write_configuration(folder: Path) -> dict[str, str]:
    """Returns the settings of galaxy.yml that name the files. Filled data tables are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    toolbox = ElementTree.Element("toolbox")
    section = ElementTree.SubElement(toolbox, "section", id="enzyclass", name="enzyclass")
    files = sorted(TOOLS.glob("enzyclass_*.xml"), key=lambda file: "predict" not in file.name)
    for file in files:
        ElementTree.SubElement(section, "tool", file=str(file))
    ElementTree.ElementTree(toolbox).write(folder / "tool_conf.xml")

    tables = ElementTree.parse(TOOLS / "tool_data_table_conf.xml.sample")
    for listing in tables.iter("file"):
        target = folder / Path(listing.attrib["path"]).name
        if not target.exists():
            shutil.copy(TOOLS / f"{listing.attrib['path']}.sample", target)
        listing.set("path", str(target))
    tables.write(folder / "tool_data_table_conf.xml")

    (folder / "allowlist.txt").write_text("".join(f"enzyclass_{name}\n" for name in REPORT_TOOLS))
    jobs = {
        "execution": {"environments": {"enzyclass": DOCKER_ENVIRONMENT}},
        "tools": [{"id": file.stem, "environment": "enzyclass"} for file in files],
    }
    # JSON is YAML, and needs no library to write.
    (folder / "job_conf_additions.yml").write_text(json.dumps(jobs, indent=2) + "\n")
    return {
        "tool_config_file": str(folder / "tool_conf.xml"),
        "tool_data_table_config_path": str(folder / "tool_data_table_conf.xml"),
        "sanitize_allowlist_file": str(folder / "allowlist.txt"),
    }


def build_images() -> None:
    subprocess.run([HERE.parent / "containers" / "build"], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the configuration")
    destination = parser.parse_args().folder.resolve()
    build_images()
    print("Add to these settings of galaxy.yml:")
    for setting, value in write_configuration(destination).items():
        print(f"  {setting}: {value}")
    print(f"and merge {destination / 'job_conf_additions.yml'} into the job configuration.")
