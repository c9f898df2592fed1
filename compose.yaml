name: stammtisch

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-stammtisch: &stammtisch
  <<: *confined
  build: .
  depends_on:
    redis: {condition: service_healthy}
  stop_grace_period: 15s
  # As process 1 it would lose a SIGTERM that comes before Python has started.
  init: true

# The last three come from your shell, or from a file .env beside this one. Empty is the same as unset.
x-settings: &settings
  REDIS_URL: redis://redis:6379
  STAMMTISCH_APPS: ${STAMMTISCH_APPS:-}
  STAMMTISCH_OPEN_CREATION: ${STAMMTISCH_OPEN_CREATION:-}
  STAMMTISCH_BASE_PATH: ${STAMMTISCH_BASE_PATH:-}

services:
  web:
    <<: *stammtisch
    command: [serve, --no-worker]
    environment: *settings
    tmpfs: ["/tmp:mode=1777"]
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    networks: [default, store]
    healthcheck:
      test: [CMD, python3, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *stammtisch
    command: [worker]
    environment:
      <<: *settings
      STAMMTISCH_WORKER_PORT: "8001"
    # `store` has no way out, and the worker sends the webhooks.
    networks: [default, store]
    healthcheck:
      test: [CMD, python3, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8001/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  # It has no password, so it publishes no port and joins only the internal network.
  redis:
    <<: *confined
    image: redis:8.8
    user: "999:999"
    # The image's own entry point loads modules that are not needed.
    entrypoint: [redis-server]
    command: [
      --appendonly, "yes", --appendfsync, always, --save, "", --lazyfree-lazy-expire, "yes",
      --maxmemory, 384mb, --maxmemory-policy, noeviction, --protected-mode, "no",
    ]
    volumes: ["games:/data"]
    networks: [store]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      start_period: 60s

networks:
  store: {internal: true}

volumes:
  games:
