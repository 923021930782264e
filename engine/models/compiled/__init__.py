"""BERT embedders and DeBERTa judges in ONNX Runtime, which needs no PyTorch and computes only what is read."""
