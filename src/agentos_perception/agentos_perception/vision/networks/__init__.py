"""The pretrained networks as ONNX graphs, written once from their checkpoints without torch."""
