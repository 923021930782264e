"""ONNX Runtime, which the models and OCR share."""

import os
from typing import Any


def onnx_runtime() -> Any:
    """Its builds report their use to Microsoft, from native code, unless they are told not to before the import."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
