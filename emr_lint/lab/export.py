"""Turns trained models into ONNX graphs that take matrices and have one output."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, load_from_string

from emr_lint.base.inference import runtime

Shape = tuple[int | None, ...]

_INPUT = "features"
# The oldest onnxruntime that we support refuses the newer versions that exporters default to.
_IR_VERSION = 8
_OPSETS = {"": 17, "ai.onnx.ml": 3}
# These make up a fifth of a forest's bytes, and only repeat the defaults.
_OPTIONAL_ATTRIBUTES = ("nodes_hitrates", "nodes_missing_value_tracks_true")


def from_sklearn(estimator: Any, feature_count: int) -> bytes:
    """A classifier gives a column for each class, and a regressor one column."""
    from skl2onnx import to_onnx
    from sklearn.base import is_classifier
    from sklearn.pipeline import Pipeline

    last = estimator[-1] if isinstance(estimator, Pipeline) else estimator
    plain_output = {"zipmap": False} if hasattr(last, "predict_proba") else {"raw_scores": True}
    options = {id(last): plain_output} if is_classifier(last) else None
    model = to_onnx(
        estimator, np.zeros((1, feature_count), np.float32), options=options, target_opset=_OPSETS
    )
    del model.graph.output[:-1]
    if is_classifier(last):
        # The converter declares one column for an SVM that gives two.
        model.graph.output[0].type.tensor_type.ClearField("shape")
    # The default name is random, and training should be repeatable to the byte.
    model.graph.name = "model"
    return _serialised(model)


def from_lightgbm(booster: Any) -> bytes:
    """For a regressor."""
    from onnxmltools import convert_lightgbm
    from onnxmltools.convert.common.data_types import FloatTensorType

    inputs = [(_INPUT, FloatTensorType([None, booster.num_feature()]))]
    return _serialised(convert_lightgbm(booster, name="model", initial_types=inputs))


def from_function(
    function: Callable[..., Any], parameters: Any, shape: Shape, kind: str = "float32", **others: Shape
) -> bytes:
    """Traces `function(parameters, inputs, **others)`, which keeps to the array API standard.

    `parameters` are arrays in lists, tuples and dictionaries. A `shape` without None gives the leanest graph.
    The `others` are further inputs, of floats.
    """
    # ndonnx imports onnxruntime, whose telemetry must be switched off first.
    runtime()
    import ndonnx
    from jax import tree
    from onnxscript.optimizer import optimize

    inputs = ndonnx.argument(shape=shape, dtype=getattr(ndonnx, kind))
    more = {name: ndonnx.argument(shape=each, dtype=ndonnx.float32) for name, each in others.items()}
    output = function(tree.map(ndonnx.asarray, parameters), inputs, **more)
    model = ndonnx.build({_INPUT: inputs, **more}, {"output": output})
    weights: bytes = optimize(model).SerializeToString()
    return weights


def in_bytes(values: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """A table rounded to 8 bits, and the step to multiply it by."""
    step = np.abs(values).max() / np.float32(127)
    return np.round(values / step).astype(np.int8), np.asarray(step, np.float32)


def traced(weights: bytes, inputs: Any) -> Any:
    """Another graph's output, for a function that `from_function` traces."""
    import ndonnx
    from spox import inline

    (output,) = inline(load_from_string(weights))(inputs.unwrap_spox()).values()
    return ndonnx.asarray(output)


def predict(weights: bytes, rows: Any) -> NDArray[np.float32]:
    """What the linter will compute from these weights."""
    onnxruntime = runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    return np.asarray(session.run(None, {session.get_inputs()[0].name: np.asarray(rows, np.float32)})[0])


def _serialised(model: ModelProto) -> bytes:
    for node in model.graph.node:
        for attribute in [each for each in node.attribute if each.name in _OPTIONAL_ATTRIBUTES]:
            if len({*attribute.floats}) <= 1 and not any(attribute.ints):
                node.attribute.remove(attribute)
    model.ir_version = _IR_VERSION
    del model.opset_import[:]
    for domain, version in _OPSETS.items():
        model.opset_import.add(domain=domain, version=version)
    weights: bytes = model.SerializeToString()
    return weights
