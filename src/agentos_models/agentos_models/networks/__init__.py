"""ONNX graphs that are written from their makers' checkpoints, so that no PyTorch is needed."""
