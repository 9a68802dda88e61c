# The server. Its sandboxes are containers beside it, on an engine that it is given.
# BASE is any Debian or Ubuntu image with Python 3.11 to 3.13 and pip.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS wheel
COPY . /source
RUN python3 -m pip wheel --no-cache-dir --no-deps --wheel-dir /wheel /source

FROM ${BASE}
COPY requirements/run.txt /tmp/run.txt
# The server cannot write bytecode, and the official image ships its standard library with none.
RUN python3 -m pip install --no-cache-dir --break-system-packages --only-binary :all: \
        --requirement /tmp/run.txt \
    && python3 -m compileall -q -x '/(site-packages|tests?)/' \
        "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && rm /tmp/run.txt \
    && useradd --uid 10001 --user-group --no-log-init --create-home dabhand \
    && install --directory --owner dabhand --group dabhand --mode 700 /data /data/skills
COPY --from=wheel /wheel /tmp/wheel
RUN python3 -m pip install --no-cache-dir --break-system-packages --no-deps /tmp/wheel/*.whl \
    && rm -r /tmp/wheel
COPY scripts/in-container /opt/dabhand/dabhand

ENV PATH=/opt/dabhand:$PATH HOME=/home/dabhand LANG=C.UTF-8 PYTHONUNBUFFERED=1 \
    DABHAND_HOME=/data PORT=8417
USER 10001:10001
WORKDIR /data
EXPOSE 8417
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python3", "-Ic", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['PORT']); c.request('GET', '/api/health'); exit(c.getresponse().status != 200)"]
CMD ["sh", "-c", "exec dabhand serve --host 0.0.0.0 --port $PORT"]
