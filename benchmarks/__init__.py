"""Speed and memory. `python -m benchmarks` runs them."""
