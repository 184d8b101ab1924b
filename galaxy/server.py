"""A Galaxy server on loopback with the enzyclass tools, to try them or to test them."""

import argparse
import json
import os
import secrets
import signal
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from install import HERE, TOOLS, build_images, write_configuration

VENV = HERE.parent / ".venv"
EMAIL = "user@example.org"
# Whatever would reach for the network, or need a second process.
_SWITCHED_OFF = (
    "conda_auto_init conda_auto_install involucro_auto_init enable_mulled_containers "
    "enable_celery_tasks enable_tool_recommendations tool_training_recommendations "
    "biotools_use_api"
)


class Server(NamedTuple):
    url: str
    key: str
    password: str


def _settings(
    folder: Path, url: str, admin_key: str, docker: bool, testing: bool
) -> dict[str, Any]:
    settings: dict[str, Any] = write_configuration(folder)
    (upload,) = VENV.glob("galaxy/lib/*/site-packages/galaxy/tools/bundled/data_source/upload.xml")
    (folder / "upload.xml").write_text(f'<toolbox><tool file="{upload}"/></toolbox>')
    (folder / "sheds.xml").write_text("<tool_sheds/>")
    settings["tool_config_file"] += f",{folder / 'upload.xml'}"
    if testing:
        settings["tool_data_table_config_path"] = str(TOOLS / "tool_data_table_conf.xml.test")
    jobs = json.loads((folder / "job_conf_additions.yml").read_text())
    environments = jobs["execution"]["environments"]
    environments["plain"] = {"runner": "local"}
    if docker:
        environments["enzyclass"]["docker_volumes"] = f"$defaults,{HERE.parent}:ro"
        if "DOCKER_HOST" in os.environ:
            environments["enzyclass"]["docker_host"] = os.environ["DOCKER_HOST"]
    else:
        path = f"{HERE.parent / 'bin'}:{VENV / 'bin'}:{os.environ['PATH']}"
        cache = os.environ.get("HF_HOME", Path.home() / ".cache" / "huggingface")
        variables = [{"name": "PATH", "value": path}, {"name": "HF_HOME", "value": str(cache)}]
        plain = {"docker_enabled": False, "require_container": False, "env": variables}
        environments["enzyclass"] |= plain
    jobs["execution"]["default"] = "plain"
    jobs["runners"] = {"local": {"load": "galaxy.jobs.runners.local:LocalJobRunner", "workers": 2}}
    return {
        **settings,
        **dict.fromkeys(_SWITCHED_OFF.split(), False),
        "data_dir": str(folder / "data"),
        "database_connection": f"sqlite:///{folder}/galaxy.sqlite?isolation_level=IMMEDIATE",
        "id_secret": secrets.token_hex(16),
        "bootstrap_admin_api_key": admin_key,
        "admin_users": EMAIL,
        "galaxy_infrastructure_url": url,
        "tool_sheds_config_file": str(folder / "sheds.xml"),
        "dependency_resolvers": [],
        "container_resolvers": [{"type": "explicit"}],
        "gtn_database_url": "",
        "gtn_database_refresh_interval": 0,
        "iwc_manifest_refresh_interval": 0,
        "job_config": jobs,
    }


def _post(url: str, key: str, content: dict[str, Any]) -> Any:
    headers = {"x-api-key": key, "content-type": "application/json"}
    with urllib.request.urlopen(
        urllib.request.Request(url, json.dumps(content).encode(), headers)
    ) as reply:
        return json.load(reply)


@contextmanager
def running(folder: Path, port: int, docker: bool, testing: bool = False) -> Iterator[Server]:
    """A new server in an empty `folder`, with one user and our workflows."""
    if docker:
        build_images()
    url, admin_key, password = (
        f"http://127.0.0.1:{port}",
        secrets.token_hex(16),
        secrets.token_hex(6),
    )
    settings = _settings(folder, url, admin_key, docker, testing)
    (folder / "galaxy.yml").write_text(json.dumps({"galaxy": settings}, indent=2))
    programs = VENV / "galaxy" / "bin"
    with (folder / "galaxy.log").open("w") as log:
        process = subprocess.Popen(
            [programs / "galaxy-web", "-c", "galaxy.yml", "-b", f"127.0.0.1:{port}"],
            cwd=folder, stdout=log, stderr=log,
            env=os.environ | {"PATH": f"{programs}:{os.environ['PATH']}"},
        )  # fmt: skip
    try:
        while True:
            try:
                urllib.request.urlopen(f"{url}/api/version").close()
                break
            except OSError:
                if process.poll() is not None:
                    raise RuntimeError((folder / "galaxy.log").read_text()[-3000:]) from None
                time.sleep(1)
        user = _post(
            f"{url}/api/users",
            admin_key,
            {"username": "user", "email": EMAIL, "password": password},
        )
        key = _post(f"{url}/api/users/{user['id']}/api_key", admin_key, {})
        for workflow in sorted(HERE.glob("workflows/*.gxwf.yml")):
            _post(f"{url}/api/workflows", key, {"workflow": {"yaml_content": workflow.read_text()}})
        yield Server(url, key, password)
    finally:
        process.terminate()
        process.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--docker", action="store_true", help="run the tools in their images")
    arguments = parser.parse_args()
    state = VENV / "galaxy-runs" / time.strftime("%Y%m%d-%H%M%S")
    print(f"Starting Galaxy, which takes a minute or two. Its data are in {state}", flush=True)
    with running(state, arguments.port, arguments.docker) as server:
        print(
            f"Open {server.url} and log in as {EMAIL} with the password {server.password}",
            flush=True,
        )
        with suppress(KeyboardInterrupt):
            signal.pause()
