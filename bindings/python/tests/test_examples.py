"""The examples, and the code in the manual, run."""
from __future__ import annotations

import importlib
import re
import subprocess
import sys
import tkinter as tk
from pathlib import Path

import numpy as np
import pytest
from conftest import HOUSE, ROOT

import roam

EXAMPLES = ROOT / "bindings" / "python" / "examples"


def test_the_data_set_has_poses_a_lens_and_a_plot(tmp_path: Path) -> None:
    subprocess.run([sys.executable, EXAMPLES / "data_set.py", tmp_path / "set"], check=True)
    timed, calibrated = (roam.Path.load(tmp_path / "set" / name) for name in ("groundtruth.tum", "transforms.json"))
    assert len(timed) >= 301 and timed.duration() == pytest.approx(30) and calibrated.intrinsics(0).fx > 0
    np.testing.assert_allclose(timed.keys().matrices, calibrated.keys().matrices, atol=1e-12)
    assert (tmp_path / "set" / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_window_follows_the_mouse_and_the_keys(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.syspath_prepend(EXAMPLES)
    example, window, clock = importlib.import_module("window"), tk.Tk(), [0.0]
    monkeypatch.setattr(example, "now", lambda: clock[0])
    (viewer := example.Viewer(window)).pack()
    viewer.focus_force()
    window.update()

    def picture_after(event: str, **details: int) -> list[list[float]]:
        viewer.event_generate(event, **details)
        clock[0] += 1
        viewer.tick()
        return [viewer.coords(line) for line in viewer.find_all()]

    start = picture_after("<ButtonPress-1>", x=400, y=300)
    turned = picture_after("<Motion>", x=500, y=320)
    assert len(start) == len(example.EDGES) and start != turned
    picture_after("<ButtonRelease-1>", x=500, y=320)
    picture_after("<KeyPress-2>")
    picture_after("<KeyPress-w>")
    assert viewer.cam.rig_name() == "walk" and viewer.cam.update(clock[0]).body.travelled > 1
    window.destroy()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_code_runs(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    names = {"vertices": HOUSE[0], "triangles": HOUSE[1], "indices": HOUSE[1]}
    exec("\n".join(blocks), names)
    assert names["poses"].shape[1:] == (4, 4)
