"""DeBERTa-v3 as an ONNX graph, built from the hub's weights so that no user needs torch.

The graph reads one unpadded pair. Word embeddings stay outside it, in a file that is mapped
rather than loaded.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]

_PROBED = (17, 20, 23)  # the layers whose states say best whether a word is supported

# Plain 8-bit quantisation wrecks this model, because a few channels dwarf the rest. Rotating each
# group of 32 channels by a Hadamard matrix spreads them out and changes no product; with a scale
# for each token, 8 bits then keep the model's answers.
_ROTATION = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / np.sqrt(32)).astype(np.float32)


def build_graph(config: dict[str, Any], weights: Weights) -> onnx.ModelProto:
    graph = _Graph(config, weights)
    hidden = graph.normalise("embeddings", "deberta.embeddings.LayerNorm")
    layers = config["num_hidden_layers"]
    states = []
    for number in range(layers):
        hidden = graph.layer(hidden, f"deberta.encoder.layer.{number}", last=number == layers - 1)
        states += [hidden] if number + 1 in _PROBED else []
    graph.nodes.append(helper.make_node("Concat", states, ["states"], axis=1))
    pooled = graph.op("Gelu", graph.exact_dense(hidden, "pooler.dense"))
    graph.nodes.append(helper.make_node("Identity", [graph.exact_dense(pooled, "classifier")], ["logits"]))
    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["tokens", config["hidden_size"]]),
        helper.make_tensor_value_info("distances", TensorProto.INT32, [graph.heads, "tokens", "tokens"]),
        helper.make_tensor_value_info("first_distance", TensorProto.INT64, [1]),
        helper.make_tensor_value_info("last_distance", TensorProto.INT64, [1]),
    ]
    outputs = [
        helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, len(config["id2label"])]),
        helper.make_tensor_value_info("states", TensorProto.FLOAT, ["tokens", None]),
    ]
    return helper.make_model(
        helper.make_graph(graph.nodes, "deberta", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )


class _Graph:
    def __init__(self, config: dict[str, Any], weights: Weights) -> None:
        self.weights = weights
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        # Scores sum three terms: word to word, word to distance and distance to word.
        self.scale = (3 * config["hidden_size"] / self.heads) ** -0.5
        table = weights("deberta.encoder.rel_embeddings.weight")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + self.epsilon)
        self.distance_table = table * weights("deberta.encoder.LayerNorm.weight") + weights(
            "deberta.encoder.LayerNorm.bias"
        )

    def op(self, kind: str, *inputs: str | NDArray[Any] | list[int], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: NDArray[Any] | list[int]) -> str:
        array = np.array(value, np.int64) if isinstance(value, list) else np.ascontiguousarray(value)
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, name: str, scale: float = 1.0) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.weights(f"{name}.weight") * scale, self.weights(f"{name}.bias") * scale

    def exact_dense(self, x: str, name: str) -> str:
        return self.op("Gemm", x, *self.linear(name), transB=1)

    def level(self, x: str) -> tuple[str, str]:
        """`x` rotated and scaled so that each token peaks at 1, and those peaks."""
        groups = self.op("MatMul", self.op("Reshape", x, [-1, len(_ROTATION)]), _ROTATION)
        rotated = self.op("Reshape", groups, self.op("Shape", x))
        peaks = self.op("ReduceMax", self.op("Abs", rotated), [1])
        return self.op("Div", rotated, peaks), peaks

    def dense(self, levelled: tuple[str, str], name: str, scale: float = 1.0) -> str:
        x, peaks = levelled
        weight, bias = self.linear(name, scale)
        weight = (weight.reshape(-1, len(_ROTATION)) @ _ROTATION).reshape(weight.shape)
        # Seven bits: with eight, products overflow on x86 processors that lack VNNI.
        steps = np.abs(weight).max(1) / 63
        quantised = np.rint(weight / steps[:, None]).astype(np.int8).T
        product = self.op("DynamicQuantizeMatMul", x, quantised, steps, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, peaks), bias)

    def normalise(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.linear(name), epsilon=self.epsilon)

    def by_head(self, x: str, order: list[int]) -> str:
        return self.op("Transpose", self.op("Reshape", x, [0, self.heads, -1]), perm=order)

    def distances(self, name: str, order: list[int], scale: float = 1.0) -> str:
        """The distance table through one projection: worked out here once, not for every pair."""
        weight, bias = self.linear(name, scale)
        table = (self.distance_table @ weight.T + bias).reshape(len(self.distance_table), self.heads, -1)
        return self.op("Slice", table.transpose(order), "first_distance", "last_distance", [order.index(0)])

    def layer(self, hidden: str, name: str, *, last: bool) -> str:
        query_name, key_name, value_name = (
            f"{name}.attention.self.{p}_proj" for p in ("query", "key", "value")
        )
        levelled = self.level(hidden)
        keys = self.by_head(self.dense(levelled, key_name), [1, 2, 0])
        values = self.by_head(self.dense(levelled, value_name), [1, 0, 2])
        distances = "distances"
        if last:  # The classifier reads the first token alone.
            hidden = self.op("Slice", hidden, [0], [1], [0])
            levelled = self.level(hidden)
            distances = self.op("Slice", distances, [0], [1], [1])
        queries = self.by_head(self.dense(levelled, query_name, self.scale), [1, 0, 2])

        to_distance = self.op("MatMul", queries, self.distances(key_name, [1, 2, 0]))
        from_distance = self.op("MatMul", self.distances(query_name, [1, 0, 2], self.scale), keys)
        scores = self.op("MatMul", queries, keys)
        scores = self.op("Add", scores, self.op("GatherElements", to_distance, distances, axis=2))
        scores = self.op("Add", scores, self.op("GatherElements", from_distance, distances, axis=1))
        mixed = self.op("MatMul", self.op("Softmax", scores, axis=-1), values)
        mixed = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])

        attended = self.op("Add", self.dense(self.level(mixed), f"{name}.attention.output.dense"), hidden)
        attended = self.normalise(attended, f"{name}.attention.output.LayerNorm")
        widened = self.op("Gelu", self.dense(self.level(attended), f"{name}.intermediate.dense"))
        output = self.op("Add", self.dense(self.level(widened), f"{name}.output.dense"), attended)
        return self.normalise(output, f"{name}.output.LayerNorm")
