# Adds PostgreSQL, with POSTGRES_PASSWORD in .env:
# docker compose -f compose.yaml -f compose.postgres.yaml up --detach --build
services:
  bot:
    environment:
      UNDERCUP_DATABASE_URL: postgresql://undercup@postgres/undercup
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: undercup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=undercup]
      interval: 5s
      start_period: 60s

volumes:
  postgres:
