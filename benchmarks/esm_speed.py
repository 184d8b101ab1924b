"""The default method's speed beside DIAMOND's, an ESM-2 650M forward pass and `import torch`."""

import sys
import time

import torch
from transformers import EsmConfig, EsmModel

from benchmarks import diamond, shipped
from benchmarks.common import ENZYCLASS, arguments, as_fasta, read, run, show, swissprot


def large_encoder_rate(lengths, threads):
    """Residues a second. The weights are random: their values do not change the time."""
    torch.set_num_threads(threads)
    shape = EsmConfig(
        vocab_size=33, hidden_size=1280, num_hidden_layers=33, num_attention_heads=20,
        intermediate_size=5120, position_embedding_type="rotary", pad_token_id=1,
    )  # fmt: skip
    model = EsmModel(shape, add_pooling_layer=False).eval()
    with torch.inference_mode():
        model(torch.randint(4, 24, (1, 50)))
        start = time.perf_counter()
        for length in lengths:
            model(torch.randint(4, 24, (1, length + 2)))
    return sum(lengths) / (time.perf_counter() - start)


def main() -> None:
    options = arguments(__doc__)
    out = ("--out", options.work / "timed", "--threads", options.threads)
    unseen = read(options.data / "benchmarks" / "validation.tsv").query("part == 'test'")
    one = as_fasta(options.work / "one.faa", unseen.query("kind == 'recent'")[:1])
    model = ("--model", shipped.esm(options, keep_out=True))
    starts = [
        (
            run(ENZYCLASS, "predict", one, *out, *model).seconds,
            run(sys.executable, "-c", "import torch").seconds,
        )
        for _ in range(4)
    ]
    show(
        ["one protein, s", "import torch, s"],
        [[min(column) for column in zip(*starts, strict=True)]],
    )

    target = diamond.database(options, "both", swissprot(options.data, "enzymes", "non_enzymes"))
    inputs = {
        "E. coli": (options.data / "proteomes" / "ecoli_k12.fasta.gz", ()),
        "yeast": (options.data / "proteomes" / "yeast_s288c.fasta.gz", ()),
        "validation": (as_fasta(options.work / "unseen.faa", unseen), model),
    }
    rows = []
    for name, (query, chosen) in inputs.items():
        ours = run(ENZYCLASS, "predict", query, *out, *chosen)
        peer = diamond.search(options, query, target, options.work / "timed.hits", 1e-3)
        rows.append(
            [name, ours.seconds, peer.seconds, peer.seconds / ours.seconds, round(ours.megabytes)]
        )
    show(["", "enzyclass, s", "DIAMOND, s", "times as fast", "MB"], rows)

    lengths = unseen["sequence"].str.len()
    rate = lengths.sum() / ours.seconds
    large = large_encoder_rate(
        lengths.sample(8, random_state=0).clip(upper=1022).tolist(), options.threads
    )
    show(["residues a second", "ESM-2 650M", "times as fast"], [[rate, large, rate / large]])


if __name__ == "__main__":
    main()
