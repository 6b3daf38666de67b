"""Opens a built model."""

from pathlib import Path

from onnxruntime import InferenceSession, SessionOptions
from tokenizers import CompiledTokenizer, Tokenizer


def open_model(folder: Path) -> tuple[CompiledTokenizer, InferenceSession]:
    options = SessionOptions()
    # Claims are heard side by side, one to a core, which is faster than sharing out each product.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    session = InferenceSession(folder / "graph.onnx", options, ["CPUExecutionProvider"])
    return Tokenizer.from_file(folder / "tokenizer.json").compile(), session
