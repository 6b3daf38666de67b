"""The parts of the evidence that bear on a claim."""
