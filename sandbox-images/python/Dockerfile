# What sandboxed code can count on. BASE is any Debian or Ubuntu image with Python 3.11+ and pip.
# dabhand_kit is not in it: the server hands its own copy to each sandbox.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS standard
# Carlito, Caladea and Liberation have the widths of Word's fonts, so pages break as in Word.
# The other two let a PDF hold any script.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        bash bc ca-certificates curl file jq nodejs npm procps unzip xz-utils zip \
        fonts-crosextra-caladea fonts-crosextra-carlito fonts-liberation2 \
        fonts-noto-core fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*
# Set to anything, it adds the `ocr` extra. As a stage, it would be built on the way to others.
ARG OCR=
COPY requirements.txt ocr.txt /tmp/
# A sandbox cannot write bytecode, and the official image ships its standard library with none.
RUN python3 -m pip install --no-cache-dir --break-system-packages --only-binary :all: \
        --requirement /tmp/requirements.txt ${OCR:+--requirement /tmp/ocr.txt} \
    && python3 -m compileall -q -x '/(site-packages|tests?)/' \
        "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && rm /tmp/requirements.txt /tmp/ocr.txt \
    && groupadd --gid 65532 sandbox \
    && useradd --uid 65532 --gid 65532 --key UID_MAX=65532 --no-log-init \
        --home-dir /tmp --no-create-home --shell /bin/bash sandbox
USER 65532:65532
CMD ["python3"]

FROM standard AS office
USER root
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        libreoffice-calc libreoffice-impress libreoffice-writer pandoc poppler-data poppler-utils \
        fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
USER 65532:65532

# What a build with no target gives. Docker's classic builder makes every stage on its way here,
# so tell it `--target standard`.
FROM standard
