"""ESM-2 as an ONNX graph, built from its published weights.

ONNX Runtime starts in a fraction of torch's time, installs without CUDA libraries and has int8
kernels, which is why the encoder is not run through `transformers`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

MAX_TOKENS = 1024
POOLED_LAYERS = 4
# ESM-2 was trained with 12% of its tokens zeroed, and scales unmasked input to match.
_TOKEN_DROPOUT_SCALE = 0.88
# Seven-bit weights cannot overflow the int8 kernels of processors without VNNI.
_WEIGHT_LIMIT = 63
_CONTRIB = "com.microsoft"


class _Builder:
    def __init__(self, weights: Mapping[str, NDArray[Any]], quantise: bool, epsilon: float):
        self.weights, self.quantise, self.epsilon = weights, quantise, epsilon
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, NDArray[Any]] = {}

    def constant(self, value: NDArray[Any]) -> str:
        name = f"c{len(self.constants)}"
        self.constants[name] = np.ascontiguousarray(value)
        return name

    def op(self, kind: str, *inputs: str | NDArray[Any], name: str = "", **attributes: Any) -> str:
        name = name or f"n{len(self.nodes)}"
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def norm(self, x: str, key: str) -> str:
        scale, shift = self.weights[f"{key}.weight"], self.weights[f"{key}.bias"]
        return self.op("LayerNormalization", x, scale, shift, epsilon=self.epsilon)

    def linear(self, x: str, key: str) -> str:
        matrix, bias = self.weights[f"{key}.weight"].T, self.weights[f"{key}.bias"]
        if not self.quantise:
            return self.op("Add", self.op("MatMul", x, matrix), bias)
        step = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _WEIGHT_LIMIT
        rounded = np.rint(matrix / step).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, rounded, step, "", bias, domain=_CONTRIB)


def build(
    weights: Mapping[str, NDArray[Any]], config: Mapping[str, Any], quantise: bool
) -> tuple[bytes, dict[str, NDArray[Any]]]:
    """The graph, and its large constants by name: one protobuf holds at most 2 GB.

    It maps `tokens` (1, n), start and end markers included, to `means` (the last layers' means
    over residues) and `peak` (the last layer's maximum).
    """
    graph = _Builder(weights, quantise, config["layer_norm_eps"])
    heads, layers = config["num_attention_heads"], config["num_hidden_layers"]
    head_size = config["hidden_size"] // heads
    angles = np.outer(np.arange(MAX_TOKENS), 10000.0 ** -(np.arange(0, head_size, 2) / head_size))
    rotation = [
        graph.constant(table)
        for table in (np.array([0]), np.cos(angles, dtype="f4"), np.sin(angles, dtype="f4"))
    ]

    def rotate(x: str) -> str:
        return graph.op("RotaryEmbedding", x, *rotation, num_heads=heads, domain=_CONTRIB)

    def residues(x: str) -> str:
        return graph.op("Slice", x, np.array([1]), np.array([-1]), np.array([1]))

    table = weights["esm.embeddings.word_embeddings.weight"]
    x = graph.op("Gather", table * np.float32(_TOKEN_DROPOUT_SCALE), "tokens")
    outputs = []
    for layer in range(layers):
        key = f"esm.encoder.layer.{layer}"
        normed = graph.norm(x, f"{key}.attention.LayerNorm")
        q, k, v = (
            graph.linear(normed, f"{key}.attention.self.{part}")
            for part in ("query", "key", "value")
        )
        mixed = graph.op(
            "MultiHeadAttention", rotate(q), rotate(k), v, num_heads=heads, domain=_CONTRIB
        )
        x = graph.op("Add", x, graph.linear(mixed, f"{key}.attention.output.dense"))
        wide = graph.linear(graph.norm(x, f"{key}.LayerNorm"), f"{key}.intermediate.dense")
        x = graph.op(
            "Add", x, graph.linear(graph.op("Gelu", wide, domain=_CONTRIB), f"{key}.output.dense")
        )
        outputs.append(x)
    outputs[-1] = x = graph.norm(x, "esm.encoder.emb_layer_norm_after")
    means = [
        graph.op("ReduceMean", residues(output), axes=[1], keepdims=0)
        for output in outputs[-POOLED_LAYERS:]
    ]
    graph.op("Concat", *means, axis=1, name="means")
    graph.op("ReduceMax", residues(x), axes=[1], keepdims=0, name="peak")

    large = {name: value for name, value in graph.constants.items() if value.size > 4096}
    initialisers = [
        _placeholder(name, value) if name in large else numpy_helper.from_array(value, name)
        for name, value in graph.constants.items()
    ]
    model = helper.make_model(
        helper.make_graph(
            graph.nodes,
            "esm2",
            [helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "n"])],
            [
                helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
                for name in ("means", "peak")
            ],
            initialisers,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=8,
    )
    return model.SerializeToString(), large


def _placeholder(name: str, value: NDArray[Any]) -> TensorProto:
    tensor = TensorProto(
        name=name,
        data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
        dims=value.shape,
        data_location=TensorProto.EXTERNAL,
    )
    tensor.external_data.add(key="location", value="memory")
    return tensor
