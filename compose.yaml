# Lienzo on PostgreSQL. docs/deploying.md has the steps.
services:
  lienzo:
    build:
      context: .
      dockerfile: Containerfile
    env_file: .env
    environment:
      LIENZO_DATABASE_URL: postgres://lienzo:${POSTGRES_PASSWORD:?set it in .env}@database/lienzo
      # A proxy on this machine arrives from the network's gateway.
      LIENZO_TRUSTED_PROXIES: 172.29.71.1
      TZ: ${TZ:-America/Mexico_City}
    ports: ["127.0.0.1:3000:3000"]
    volumes: [data:/data]
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s

  database:
    image: docker.io/library/postgres:15
    environment:
      POSTGRES_USER: lienzo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lienzo]
      interval: 5s
      retries: 20
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.71.0/24, gateway: 172.29.71.1 }]

volumes:
  data:
  database:
