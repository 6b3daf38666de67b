# /// script
# requires-python = ">=3.11"
# dependencies = ["torch>=2.6", "transformers>=4.56"]
# ///
"""The plain baseline: the large model through stock transformers in fp32, every sentence against every
400-token chunk of the sources. Reads stories as JSON on standard input; prints the seconds each took.

Its libraries stay out of the project, whose pins they conflict with. To time it beside the Desk:

    uv sync --script benchmarks/baseline.py
    uv run python -m benchmarks checking --baseline "$(uv python find --script benchmarks/baseline.py)"
"""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer


def main() -> None:
    job = json.load(sys.stdin)
    tokenizer = AutoTokenizer.from_pretrained(job["model"], revision=job["revision"])
    model = AutoModelForSequenceClassification.from_pretrained(
        job["model"], revision=job["revision"], dtype=torch.float32
    ).eval()
    seconds = []
    for sentences, evidence in job["stories"]:
        started = time.perf_counter()
        tokens = tokenizer(evidence, add_special_tokens=False).input_ids
        chunks = [tokenizer.decode(tokens[at : at + 400]) for at in range(0, len(tokens), 400)]
        with torch.inference_mode():
            for sentence in sentences:
                for chunk in chunks:
                    model(**tokenizer(chunk, sentence, return_tensors="pt"))
        seconds.append(time.perf_counter() - started)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
