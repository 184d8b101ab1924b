# Three sets of dependencies, each on top of the last. `containers/build` picks one as LAYER.
ARG BASE=debian:bookworm-slim
ARG LAYER=compute

FROM ${BASE} AS core
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates procps python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/enzyclass
ENV PATH=/opt/enzyclass/bin:$PATH LC_ALL=C.UTF-8 PYTHONNOUSERSITE=1 PIP_NO_CACHE_DIR=1
COPY containers/constraints.txt /opt/enzyclass/
RUN pip install -c /opt/enzyclass/constraints.txt \
    biopython gemmi jinja2 numpy pandas plotly safetensors threadpoolctl tqdm 'xopen[zstd]' zstandard

FROM core AS search
RUN apt-get update \
    && apt-get install -y --no-install-recommends 'ncbi-blast+=2.12.*' 'mmseqs2=14-*' 'diamond-aligner=2.1.3*' \
    && rm -rf /var/lib/apt/lists/*

FROM search AS compute
RUN pip install -c /opt/enzyclass/constraints.txt huggingface-hub numba onnx onnxruntime scikit-learn scipy
ARG ENCODER
ENV HF_HOME=/opt/encoder NUMBA_CACHE_DIR=/var/cache/enzyclass
RUN hf download "${ENCODER%@*}" config.json vocab.txt model.safetensors --revision "${ENCODER#*@}" \
    && chmod -R a+rX /opt/encoder

FROM ${LAYER}
COPY bin /opt/enzyclass/bin/
COPY src/enzyclass /opt/enzyclass/lib/python3.11/site-packages/enzyclass/
COPY examples /opt/enzyclass/examples/
# Numba keys its cache on the sources' times, which lose their fractions when a layer is pushed.
# It also wants to write there, and a container's copy of the folder is its own.
RUN cd /opt/enzyclass \
    && find lib/python3.11/site-packages/enzyclass -name '*.py' -exec touch -d 2020-01-01 {} + \
    && python -m compileall -q lib/python3.11/site-packages/enzyclass \
    && if [ -n "$NUMBA_CACHE_DIR" ]; then \
        enzyclass-predict examples/proteins.faa --out /tmp/warm \
        && enzyclass-predict examples/structures --method bayes --out /tmp/warm \
        && rm -r /tmp/warm && chmod -R a+rwX "$NUMBA_CACHE_DIR"; \
    fi
