# The full image has the C compiler that the solver needs. Only the finished environment leaves this stage.
FROM python:3.11-bookworm AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/klondike UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data --create-home --shell /usr/sbin/nologin klondike \
    && install -d -o klondike -m 700 /backups
COPY --from=build /opt/klondike /opt/klondike
ENV PATH=/opt/klondike/bin:$PATH
USER 10001
# Without KLONDIKE_DATABASE_URL, the games are kept here in SQLite.
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-I", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["klondike"]
CMD ["serve", "--host", "0.0.0.0"]
