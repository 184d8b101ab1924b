"""The N-to-1 network, with its gradient written out.

The first layer is a convolution, done by overlap-save: proteins are cut into blocks whose spectra
are computed once, and each step then costs a quarter of the direct arithmetic. The Fourier
transforms are matrix products, which at this size are faster than an FFT.
"""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from enzyclass.learning import Array, softmax, views
from enzyclass.nto1.settings import Settings


class Protein(NamedTuple):
    spectra: Array
    """Blocks by frequencies by the inputs' real, then imaginary, parts."""
    mask: Array
    """Blocks by positions: 0 past the protein's end."""


class Pass(NamedTuple):
    """What the gradient needs from the forward pass. Residues are (position, unit, block)."""

    spectra: Array
    mask: Array
    owners: Array
    hidden: Array
    features: Array
    pooled: Array
    top: Array
    probabilities: Array


class Network:
    """The arithmetic for one shape. Weights are a flat vector that the caller holds."""

    def __init__(
        self, settings: Settings, inputs: int, classes: int, xp: Any = np, device: str = "cpu"
    ):
        self.settings, self.xp, self.device = settings, xp, device
        self.shapes = {
            "window": (settings.window, settings.hidden, inputs),
            "window_bias": (settings.hidden, 1),
            "feature": (settings.features, settings.hidden),
            "feature_bias": (settings.features, 1),
            "top": (settings.features, settings.output_hidden),
            "top_bias": (settings.output_hidden,),
            "output": (settings.output_hidden, classes),
            "output_bias": (classes,),
        }
        self.size = sum(map(prod, self.shapes.values()))
        # An odd block has no Nyquist term, and about 2.5 windows needs the least arithmetic.
        self._block = int(2.5 * settings.window) | 1
        self._stride = self._block - settings.window + 1
        angles = np.outer(np.arange(self._block // 2 + 1), np.arange(self._block))
        angles = angles * 2 * np.pi / self._block
        self._fourier = np.stack([np.cos(angles), -np.sin(angles)], 1).reshape(-1, self._block)
        share = np.where(np.arange(len(self._fourier)) < 2, 1, 2) / self._block
        self._inverse = self.array((self._fourier * share[:, None])[:, : self._stride].T)
        # Correlating multiplies by the conjugate: [[re, im], [-im, re]] of the window's spectrum.
        real, imaginary = (
            np.cos(angles[:, : settings.window]),
            -np.sin(angles[:, : settings.window]),
        )
        self._taps = self.array(np.stack([real, imaginary], 1).reshape(-1, settings.window))

    def array(self, values: NDArray[Any]) -> Array:
        return self.xp.asarray(np.ascontiguousarray(values, np.float32), device=self.device)

    def to_numpy(self, values: Array) -> NDArray[np.float32]:
        return np.array(values if self.xp is np else values.cpu().numpy())

    def initial_weights(self, rng: np.random.Generator) -> Array:
        flat = np.zeros(self.size)
        w = views(flat, self.shapes)
        fan_ins = {
            "window": w["window"][:, 0].size,
            "feature": self.settings.hidden,
            "top": self.settings.features,
            "output": self.settings.output_hidden,
        }
        for name, fan_in in fan_ins.items():
            w[name][...] = rng.normal(0, fan_in**-0.5, w[name].shape)
        return self.array(flat)

    def prepare(self, inputs: NDArray[Any]) -> Protein:
        """A protein's residues-by-inputs table, zero-padded past both ends, as block spectra."""
        length, margin = len(inputs), self.settings.window // 2
        blocks = -(-length // self._stride)
        padded = np.zeros((blocks * self._stride + 2 * margin, inputs.shape[1]), np.float32)
        padded[margin : margin + length] = inputs
        pieces = sliding_window_view(padded, self._block, axis=0)[:: self._stride]
        spectra = self._fourier.astype(np.float32) @ pieces.swapaxes(1, 2)
        mask = np.arange(blocks * self._stride).reshape(blocks, -1) < length
        return Protein(
            self.array(spectra.reshape(blocks, -1, 2 * inputs.shape[1])), self.array(mask)
        )

    def forward(self, weights: Array, proteins: Sequence[Protein]) -> Pass:
        xp, w = self.xp, views(weights, self.shapes)
        window, units, inputs = self.shapes["window"]
        spectra = xp.concatenate([protein.spectra for protein in proteins]).swapaxes(0, 1)
        mask = xp.stack([xp.concatenate([protein.mask for protein in proteins]).T], 1)
        owners = np.eye(len(proteins)) * self.settings.pooling_scale
        owners = self.array(np.repeat(owners, [len(protein.mask) for protein in proteins], axis=1))
        frequencies, blocks, _ = spectra.shape

        taps = (self._taps @ w["window"].reshape(window, -1)).reshape(-1, 2, units, inputs)
        kernel = xp.empty((frequencies, 2, units, 2, inputs), dtype=taps.dtype, device=self.device)
        kernel[:, 0, :, 0] = kernel[:, 1, :, 1] = taps[:, 0]
        kernel[:, 0, :, 1], kernel[:, 1, :, 0] = taps[:, 1], -taps[:, 1]
        product = kernel.reshape(frequencies, 2 * units, -1) @ spectra.swapaxes(1, 2)
        product[0, :units] += self._block * w["window_bias"]
        hidden = (self._inverse @ product.reshape(2 * frequencies, -1)).reshape(-1, units, blocks)
        xp.tanh(hidden, out=hidden)
        features = w["feature"] @ hidden
        features += w["feature_bias"]
        xp.tanh(features, out=features)
        features *= mask
        pooled = owners @ features.sum(axis=0).T
        top = xp.tanh(pooled @ w["top"] + w["top_bias"])
        probabilities = softmax(top @ w["output"] + w["output_bias"], xp)
        return Pass(spectra, mask, owners, hidden, features, pooled, top, probabilities)

    def gradient(self, weights: Array, state: Pass, targets: Array) -> Array:
        """Of the mean cross-entropy against one-hot `targets`.

        It overwrites `state`, and leaves the first layer's errors in `state.hidden`.
        """
        xp, flat = self.xp, self.xp.empty_like(weights)
        w, g = views(weights, self.shapes), views(flat, self.shapes)
        window, units, inputs = self.shapes["window"]
        frequencies, blocks, _ = state.spectra.shape

        error = (state.probabilities - targets) / len(targets)
        g["output"][...], g["output_bias"][...] = state.top.T @ error, error.sum(axis=0)
        error = (error @ w["output"].T) * (1 - state.top**2)
        g["top"][...], g["top_bias"][...] = state.pooled.T @ error, error.sum(axis=0)
        per_block = (w["top"] @ error.T) @ state.owners

        error, hidden = state.features, state.hidden
        error *= error
        xp.subtract(state.mask, error, out=error)
        error *= per_block
        g["feature"][...] = (error @ hidden.swapaxes(1, 2)).sum(axis=0)
        g["feature_bias"][:, 0] = error.sum(axis=0).sum(axis=1)
        # Both factors have the wrong sign, which saves a pass over the residues.
        hidden *= hidden
        hidden -= 1
        hidden *= (-w["feature"].T) @ error

        product = (self._inverse.T @ hidden.reshape(len(hidden), -1)).reshape(-1, 2 * units, blocks)
        g["window_bias"][:, 0] = self._block * product[0, :units].sum(axis=1)
        kernel = (product @ state.spectra).reshape(frequencies, 2, units, 2, inputs)
        taps = xp.stack(
            [kernel[:, 0, :, 0] + kernel[:, 1, :, 1], kernel[:, 0, :, 1] - kernel[:, 1, :, 0]], 1
        )
        g["window"][...] = (self._taps.T @ taps.reshape(2 * frequencies, -1)).reshape(
            window, units, -1
        )
        return flat

    def input_gradient(self, weights: NDArray[Any], protein: Protein, label: int) -> NDArray[Any]:
        """Of a class's log odds, as residues by inputs; it runs on past the protein's end."""
        state = self.forward(weights, [protein])
        own = np.arange(state.probabilities.shape[1]) == label
        rivals = (state.probabilities + 1e-20) * ~own
        # With these targets, the error at the output is the log odds' derivative.
        self.gradient(weights, state, state.probabilities - own + rivals / rivals.sum())
        errors = state.hidden.transpose(2, 0, 1).reshape(-1, self.settings.hidden)
        window, _, inputs = self.shapes["window"]
        slopes = np.zeros((len(errors) + window - 1, inputs), errors.dtype)
        for tap, matrix in enumerate(views(weights, self.shapes)["window"]):
            slopes[tap : tap + len(errors)] += errors @ matrix
        return slopes[window // 2 :][: len(errors)]

    def probabilities(self, weights: Array, proteins: Sequence[Protein]) -> NDArray[np.float32]:
        # Ten proteins at a time stay in the processor's cache.
        return np.concatenate(
            [
                self.to_numpy(self.forward(weights, proteins[start : start + 10]).probabilities)
                for start in range(0, len(proteins), 10)
            ]
        )
