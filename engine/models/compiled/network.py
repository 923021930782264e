"""Writing a checkpoint's layers as an ONNX graph. That takes seconds, so no converted model is stored."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.core.onnx_runtime import onnx_runtime
from engine.models.compiled.checkpoint import Array, Checkpoint

Value = str | Array | list[int] | float
"""The name of an input or of a node's output, or a constant."""

_EXTENSIONS = {"MatMulIntegerToFloat", "Gelu"}
_LARGE = 10_000
_FLOAT32 = 1
"""ONNX's code for it."""


class Network:
    """Between layers, the tokens of a whole batch are the rows of one matrix."""

    def __init__(self, checkpoint: Checkpoint, *, int8: bool = False) -> None:
        self._checkpoint, self._int8 = checkpoint, int8
        self.heads: int = checkpoint.config["num_attention_heads"]
        self.width: int = checkpoint.config["hidden_size"]
        self._nodes: list[Any] = []
        self._constants: dict[str, Array] = {}

    def weight(self, name: str) -> Array:
        return self._checkpoint.tensor(name).astype(np.float32, copy=False)

    def op(self, kind: str, *inputs: Value, **attributes: Any) -> str:
        from onnx import helper

        name, domain = f"node{len(self._nodes)}", "com.microsoft" * (kind in _EXTENSIONS)
        self._nodes.append(helper.make_node(kind, list(map(self._named, inputs)), [name], domain=domain, **attributes))
        return name

    def normalised(self, rows: Value, layer: str) -> str:
        scale, shift = self.weight(f"{layer}.weight"), self.weight(f"{layer}.bias")
        return self.op("LayerNormalization", rows, scale, shift, epsilon=self._checkpoint.config["layer_norm_eps"])

    def exact_linear(self, rows: str, layer: str) -> str:
        # Widened as the graph is loaded, so that the weights are not held twice at their full size meanwhile.
        weights = self.op("Cast", self._checkpoint.tensor(f"{layer}.weight"), to=_FLOAT32)
        return self.op("Gemm", rows, weights, self.weight(f"{layer}.bias"), transB=1)

    def linears(self, rows: str, *layers: str) -> list[str]:
        if not self._int8:
            return [self.exact_linear(rows, layer) for layer in layers]
        # Each token has its own scale, so its result does not depend on the rest of the batch.
        step = self.op("Mul", self.op("Max", self.op("ReduceMax", self.op("Abs", rows), axes=[-1]), 1e-9), 1 / 127)
        zero = np.array(128, np.uint8)
        rounded, outputs = self.op("QuantizeLinear", self.op("Div", rows, step), 1.0, zero), []
        for layer in layers:
            weights = self.weight(f"{layer}.weight")
            steps = np.maximum(np.maximum(weights.max(axis=1), -weights.min(axis=1)), 1e-9) / 127
            weights /= steps[:, None]
            columns = self.op("Transpose", np.rint(weights, out=weights).astype(np.int8))
            product = self.op("MatMulIntegerToFloat", rounded, columns, 1.0, steps, zero)
            outputs.append(self.op("Add", self.op("Mul", product, step), self.weight(f"{layer}.bias")))
        return outputs

    def by_head(self, rows: str) -> str:
        """As (input, head, token, value)."""
        return self.op("Transpose", self.op("Reshape", rows, "shape"), perm=[0, 2, 1, 3])

    def attended(self, scores: str, scale: float, values: str) -> str:
        shares = self.op("Softmax", self.op("Add", self.op("Mul", scores, scale), "padding"))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[0, 2, 1, 3])
        return self.op("Reshape", mixed, [-1, self.width])

    def after_attention(self, rows: str, attended: str, layer: str) -> str:
        rows = self.op("Add", rows, *self.linears(attended, f"{layer}.attention.output.dense"))
        rows = self.normalised(rows, f"{layer}.attention.output.LayerNorm")
        widened = self.op("Gelu", *self.linears(rows, f"{layer}.intermediate.dense"))
        # A few of these values are huge. In int8 they drown the rest, and the logits move five times as far.
        rows = self.op("Add", rows, self.exact_linear(widened, f"{layer}.output.dense"))
        return self.normalised(rows, f"{layer}.output.LayerNorm")

    def compiled(self, output: str, **further_inputs: type) -> Callable[..., Array]:
        """A function of the tokens' vectors, which of them are no padding, and the further inputs by name."""
        inputs = {"vectors": np.float32, "padding": np.float32, "shape": np.int64, **further_inputs}
        session, heads = self._session(inputs, output), self.heads

        def run(vectors: Array, real: Array, **further: Array) -> Array:
            feeds = {
                "vectors": vectors.reshape(real.size, -1).astype(np.float32),
                "padding": (real[:, None, None] - 1) * np.float32(1e9),
                "shape": np.array([*real.shape, heads, -1], np.int64),
            }
            return np.asarray(session.run(None, feeds | further)[0])

        return run

    def _session(self, inputs: dict[str, type], output: str) -> Any:
        from onnx import TensorProto, helper, numpy_helper

        runtime = onnx_runtime()
        options, threads = runtime.SessionOptions(), os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        # Each model has its own threads, which must not spin while another works.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # It would plan the memory anew for each length of input.
        options.enable_mem_pattern, options.log_severity_level = False, 4
        # Handed over beside the graph, so that they are not serialised and parsed again.
        large = {name: values for name, values in self._constants.items() if values.size > _LARGE}
        options.add_external_initializers(list(large), list(map(runtime.OrtValue.ortvalue_from_numpy, large.values())))

        def declared(name: str, values: Array) -> Any:
            if name not in large:
                return numpy_helper.from_array(values, name)
            kind = helper.np_dtype_to_tensor_dtype(values.dtype)
            tensor = TensorProto(name=name, data_type=kind, dims=values.shape, data_location=TensorProto.EXTERNAL)
            tensor.external_data.add(key="location", value=name)
            return tensor

        def port(name: str, kind: type) -> Any:
            return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None)

        ports = [port(name, kind) for name, kind in inputs.items()]
        constants = [declared(name, values) for name, values in self._constants.items()]
        graph = helper.make_graph(self._nodes, "model", ports, [port(output, np.float32)], constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()
        return runtime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def _named(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        name = f"constant{len(self._constants)}"
        kind = np.float32 if isinstance(value, float) else np.int64 if isinstance(value, list) else None
        self._constants[name] = np.asarray(value, kind, order="C")
        return name
