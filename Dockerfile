# Any image with Python 3.11 or later as `python3`, its venv module and a shell. The newest is the fastest.
ARG BASE=python:3.14-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
# The dependencies come first, so that a change to the code reuses their layer.
COPY requirements/runtime.txt ./
RUN python3 -m venv /opt/stammtisch \
    && /opt/stammtisch/bin/pip install --require-hashes --only-binary :all: -r runtime.txt
COPY pyproject.toml README.md LICENSE ./
COPY service service
RUN /opt/stammtisch/bin/pip install --no-deps . \
    && /opt/stammtisch/bin/pip check \
    && /opt/stammtisch/bin/pip uninstall --yes pip setuptools
# pip's bytecode holds only while each file keeps its time to the second, and a copy between stages may round that.
RUN python3 -m compileall -q -f --invalidation-mode unchecked-hash -x '/tests?/' /opt/stammtisch/lib

FROM ${BASE}
LABEL org.opencontainers.image.title="Stammtisch" \
      org.opencontainers.image.description="A card-game referee over HTTP" \
      org.opencontainers.image.licenses="MIT"
# The official image has no bytecode for the standard library, and with a read-only root every start would compile it.
RUN python3 -m compileall -q -x '/(tests?|idlelib|lib2to3|site-packages)/' \
    "$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"
COPY --from=build /opt/stammtisch /opt/stammtisch
# `::` is every address of IPv4 and IPv6, and of IPv4 alone where the kernel has no IPv6.
ENV PATH=/opt/stammtisch/bin:/usr/local/bin:/usr/bin:/bin \
    PYTHONDONTWRITEBYTECODE=1 \
    HOST=:: \
    PORT=8000
# A number, as Kubernetes cannot check a name against runAsNonRoot.
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["stammtisch"]
CMD ["serve"]
