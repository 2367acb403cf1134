FROM python:3.12-slim

COPY . /tmp/doorcard
RUN pip install --no-cache-dir "/tmp/doorcard[postgres]" \
    && install /tmp/doorcard/deploy/keep-running /usr/local/bin/ \
    && rm -r /tmp/doorcard \
    && useradd --system --home-dir /data doorcard \
    && install -d -m 700 -o doorcard /data

USER doorcard
WORKDIR /data
VOLUME /data
ENV NUMBA_CACHE_DIR=/data/.cache DOORCARD_MONITOR_PORT=8080
HEALTHCHECK --start-period=60s CMD python -c \
    "import urllib.request as r; r.urlopen('http://127.0.0.1:$DOORCARD_MONITOR_PORT/healthz')"
CMD ["keep-running", "doorcard", "run"]
