# The libraries that sandboxed Python can count on, at the versions that the server pins.
# dabhand_kit is not in it: the server hands its own copy to each sandbox.
ARG BASE=python:3.11-slim-bookworm
FROM ${BASE}

COPY requirements.txt /tmp/requirements.txt
RUN python3 -m pip install --no-cache-dir --break-system-packages --requirement /tmp/requirements.txt \
    && rm /tmp/requirements.txt \
    && useradd --uid 1000 --home-dir /tmp --no-create-home sandbox \
    && install --directory --owner sandbox /conversation

ENV HOME=/tmp \
    LANG=C.UTF-8 \
    PYTHONDONTWRITEBYTECODE=1 \
    OPENBLAS_NUM_THREADS=1 \
    MPLBACKEND=Agg \
    MPL_IGNORE_SYSTEM_FONTS=1
USER 1000
WORKDIR /conversation
CMD ["python3"]
