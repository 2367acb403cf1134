# Two Doorcard processes and their PostgreSQL. docs/several-processes.md explains it.
name: doorcard

x-doorcard: &doorcard
  build: ..
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    DISCORD_TOKEN: ${DISCORD_TOKEN:?Set it in .env}
    DOORCARD_DATABASE: postgresql://doorcard@postgres:5432/doorcard
    DOORCARD_KEEP_DAYS: ${DOORCARD_KEEP_DAYS:-}
    DOORCARD_REQUESTS_PER_SECOND: ${DOORCARD_REQUESTS_PER_SECOND:-}
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}

services:
  first:
    <<: *doorcard
    command: keep-running doorcard run --shards 0,1 --shard-count 4

  second:
    <<: *doorcard
    command: keep-running doorcard run --shards 2,3 --shard-count 4

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: doorcard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username doorcard
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
