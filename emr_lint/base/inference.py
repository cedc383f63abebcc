"""Opens model folders: a `manifest.json` beside a `model.onnx`. The one place that imports onnxruntime."""

import json
import os
import zlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from emr_lint.base.atomic import write_atomically
from emr_lint.base.errors import EmrLintError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
WEIGHTS = "model.onnx"


def shipped(name: str) -> Path:
    """A shipped model's folder: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (package if (package / "models").is_dir() else package.parent) / "models" / name


def runtime() -> ModuleType:
    # onnxruntime sends telemetry unless this is set before it is first imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    # Older Windows builds ignore the variable.
    onnxruntime.disable_telemetry_events()
    return onnxruntime  # type: ignore[no-any-return]


class Model:
    """Checks the folder at once, and loads the runtime only for the first `run`.

    A manifest holds `format`, `kind`, `features` and the weights' `crc32`, and whatever else its kind needs.
    With `optimises` the runtime may rewrite the graph, which would change the commit model's answers.
    """

    def __init__(
        self, folder: Path, kind: str, features: Sequence[str] | None = None, *, optimises: bool = False
    ) -> None:
        self.folder, self._optimises = folder, optimises
        try:
            self.manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
            self._weights = (folder / WEIGHTS).read_bytes()
        except OSError as error:
            raise self.unusable(f"{Path(error.filename).name} cannot be read ({error.strerror})") from error
        except ValueError as error:
            raise self.unusable(f"{MANIFEST} is not valid JSON") from error
        if not isinstance(self.manifest, dict) or self.manifest.get("format") != FORMAT_VERSION:
            raise self.unusable(f"{MANIFEST} is not in format {FORMAT_VERSION}")
        if self.manifest.get("kind") != kind:
            raise self.unusable(f"it is a {self.manifest.get('kind')} model, not a {kind} model")
        if self.manifest.get("crc32") != zlib.crc32(self._weights):
            raise self.unusable(f"{WEIGHTS} is damaged, or belongs to another manifest")
        if features is not None and self.manifest.get("features") != list(features):
            raise self.unusable("it was trained on other features than this version computes")

    def unusable(self, cause: str) -> EmrLintError:
        return EmrLintError(
            f"the model in {self.folder} cannot be used: {cause}. "
            "Train it again with `emr-lint lab train`, or reinstall emr-lint if it is a shipped one."
        )

    def run(self, *arrays: Any) -> list[Any]:
        """The graph's outputs, given an array for each of its inputs."""
        session, inputs = self._session, self._inputs
        try:
            return session.run(None, dict(zip(inputs, arrays, strict=True)))  # type: ignore[no-any-return]
        except Exception as error:  # onnxruntime's errors share no base class.
            raise self.unusable(f"{WEIGHTS} does not fit its manifest ({error})") from error

    @cached_property
    def _inputs(self) -> list[str]:
        return [each.name for each in self._session.get_inputs()]

    @cached_property
    def _session(self) -> Any:
        onnxruntime = runtime()
        options = onnxruntime.SessionOptions()
        # Batches are small, and a scan already has a process for each core.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        levels = onnxruntime.GraphOptimizationLevel
        options.graph_optimization_level = (
            levels.ORT_ENABLE_BASIC if self._optimises else levels.ORT_DISABLE_ALL
        )
        options.log_severity_level = 4
        try:
            return onnxruntime.InferenceSession(self._weights, options, providers=["CPUExecutionProvider"])
        except Exception as error:
            raise self.unusable(f"{WEIGHTS} does not load ({error})") from error


def save_model(folder: Path, kind: str, weights: bytes, features: Sequence[str], **details: Any) -> None:
    """Writes what `Model` reads."""
    manifest = {
        "format": FORMAT_VERSION,
        "kind": kind,
        "crc32": zlib.crc32(weights),
        "features": list(features),
    }
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / WEIGHTS, weights)
    write_atomically(folder / MANIFEST, json.dumps(manifest | details, indent=1).encode() + b"\n")
