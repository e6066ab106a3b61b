# docker compose up --detach --build, with DISCORD_TOKEN in .env. See docs/servers.md.
name: undercup

services:
  bot:
    build: .
    env_file: .env
    environment:
      UNDERCUP_HEALTH_PORT: "8080"
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen('http://127.0.0.1:8080/health', timeout=5)
      start_period: 60s
    logging:
      driver: local

volumes:
  data:
