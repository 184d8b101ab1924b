"""The N-to-1 network as one would first write it in torch: the reference for speed and tests."""

import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence


def logits(w: dict[str, torch.Tensor], proteins: list[torch.Tensor], scale: float) -> torch.Tensor:
    padded = pad_sequence(proteins, batch_first=True).transpose(1, 2)
    inside = torch.arange(padded.shape[2]) < torch.tensor([len(p) for p in proteins])[:, None]
    window = w["window"].permute(1, 2, 0)
    hidden = functional.conv1d(padded, window, w["window_bias"][:, 0], padding="same").tanh()
    features = functional.conv1d(hidden, w["feature"][..., None], w["feature_bias"][:, 0]).tanh()
    pooled = scale * (features * inside[:, None]).sum(2)
    return (pooled @ w["top"] + w["top_bias"]).tanh() @ w["output"] + w["output_bias"]
