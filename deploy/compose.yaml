# Put POSTGRES_PASSWORD and your settings in deploy/.env. See docs/operating.md.
name: balcao

x-balcao: &balcao
  image: balcao
  pull_policy: never
  env_file: .env
  environment:
    DATABASE_URL: postgres://balcao:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres:5432/balcao
    CELERY_BROKER_URL: redis://redis:6379/0
    BALCAO_DATA_DIR: /data
    BALCAO_MODELS_DIR: /data/models
  volumes: [data:/data]
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    prepare: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  postgres:
    # postgres:15, on the same Debian, with the extension that searches vectors.
    image: pgvector/pgvector:pg15-trixie
    environment:
      POSTGRES_USER: balcao
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      # Over TCP, as the server that runs during the first set-up has only a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, balcao]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    # It only wakes workers, so it keeps nothing.
    command: redis-server --save ""
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  prepare:
    <<: *balcao
    build: {context: .., dockerfile: deploy/Dockerfile}
    pull_policy: build
    # The first run also fetches the models. If it cannot, the rest start without them.
    command: balcao prepare
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *balcao
    command: granian --interface wsgi --blocking-threads 28 balcao.wsgi:application
    # For an HTTPS proxy on this machine.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz", timeout=5)
      interval: 15s
      start_period: 30s

  turns:
    <<: *balcao
    command: celery -A balcao worker -Q turns -n turns@%h -c 32

  deliveries:
    <<: *balcao
    command: celery -A balcao worker -Q deliveries -n deliveries@%h -c 64

  generation:
    <<: *balcao
    command: celery -A balcao worker -Q generation -n generation@%h -c 4

  downloads:
    <<: *balcao
    command: celery -A balcao worker -Q downloads -n downloads@%h -c 4

  arrivals:
    <<: *balcao
    command: celery -A balcao worker -Q arrivals -n arrivals@%h -c 1

  sweeps:
    <<: *balcao
    command: celery -A balcao worker -Q sweeps -n sweeps@%h -c 1

  beat:
    <<: *balcao
    command: celery -A balcao beat

volumes:
  data:
  postgres:
