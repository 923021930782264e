"""The pages, and the server behind them, are watched in every browser test."""

import json
import os
import socket
import subprocess
import sys

import pytest

from engine.core.paths import APP_ROOT
from tests.support.network import addresses, beyond_loopback, can_watch, watching
from tests.support.pdfs import prose_pdf, scanned

pytestmark = pytest.mark.skipif(not can_watch(), reason="Watching system calls needs strace.")

FINDING = "Green roofs retained 60% of the rain that fell on them during the second year of the trial."


def test_the_watch_sees_a_child_process_and_tells_loopback_from_the_rest(tmp_path):
    log = tmp_path / "calls.log"
    with socket.create_server(("127.0.0.1", 0)) as server:
        child = f"import socket; socket.create_connection({server.getsockname()})"
        subprocess.run([*watching(log), "sh", "-c", f'"{sys.executable}" -c "{child}"; true'], check=True)
        assert (addresses(log), beyond_loopback(log)) == ({server.getsockname()}, set())
    log.write_text(log.read_text().replace("127.0.0.1", "192.0.2.1"))
    assert [host for host, _ in beyond_loopback(log)] == ["192.0.2.1"]


def test_reading_a_scan_and_auditing_it_reach_no_address_and_leave_no_device_id(tmp_path, real_models):
    from huggingface_hub.constants import HF_HUB_CACHE

    (tmp_path / "roofs.pdf").write_bytes(scanned(prose_pdf(FINDING, title="Rain on green roofs")))
    (tmp_path / "draft.md").write_text("Green roofs retained 60% of the rain [@roofs].")
    (tmp_path / "home").mkdir()
    # ONNX Runtime would keep quiet by itself on a build server.
    environment = {name: os.environ[name] for name in ("PATH", "CITEPROOF_HOME")} | {
        "HOME": str(tmp_path / "home"),
        "HF_HUB_CACHE": HF_HUB_CACHE,
        "PYTHONPATH": str(APP_ROOT),
    }
    command = [sys.executable, "-m", "engine", "audit", "draft.md", "--sources", "roofs.pdf", "--ocr", "--json"]
    output = subprocess.check_output([*watching(tmp_path / "calls.log"), *command], cwd=tmp_path, env=environment)
    assert [claim["verdict"] for claim in json.loads(output)["claims"]] == ["supported"]
    assert not addresses(tmp_path / "calls.log")
    assert not [path for path in (tmp_path / "home").rglob("*") if "onnx" in path.name.lower()]
