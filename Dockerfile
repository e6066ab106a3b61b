# docker build --tag undercup .
# docker run --detach --env DISCORD_TOKEN --volume undercup:/data --restart unless-stopped undercup

FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/undercup \
    && /opt/undercup/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data undercup \
    && install --directory --owner undercup --group undercup --mode 700 /data
COPY --from=build /opt/undercup /opt/undercup
ENV PATH=/opt/undercup/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    UNDERCUP_DATABASE_URL=sqlite+aiosqlite:////data/undercup.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["undercup"]
CMD ["run"]
