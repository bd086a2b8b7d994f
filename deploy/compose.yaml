# Put the Slack tokens and POSTGRES_PASSWORD in .env at the top of the checkout. Then, from there:
#   docker compose --env-file .env -f deploy/compose.yaml up -d
name: whoworked

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      WHOWORKED_DATA_DIR: /data
      WHOWORKED_HOST: 0.0.0.0
      WHOWORKED_PORT: "3000"
      WHOWORKED_SOURCE_ROOTS: /sources
      WHOWORKED_DATABASE_URL: postgresql://whoworked@database/whoworked
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - data:/data
      # Relative paths start from this file's folder.
      - ${SOURCES_FOLDER:-../sources}:/sources:ro
      # The home folder, for .ssh, .gitconfig, .git-credentials and a GitHub App's key. User 10001 must be
      # able to read it.
      - ${CREDENTIALS_FOLDER:-../credentials}:/home/whoworked:ro
    ports:
      - 127.0.0.1:3000:3000
    # So that WHOWORKED_LLM_URL can name a model on this machine.
    extra_hosts: ["host.docker.internal:host-gateway"]
    depends_on:
      database:
        condition: service_healthy
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 20s

  database:
    image: postgres:17
    command: [postgres, -c, shared_buffers=512MB]
    shm_size: 256mb
    environment:
      POSTGRES_USER: whoworked
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=whoworked]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  database:
