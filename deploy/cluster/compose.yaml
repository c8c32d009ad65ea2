# Three Fragata nodes on PostgreSQL and Redis, behind nginx. See docs/scaling.md.
# Your settings go in a file named .env beside this one. The two passwords go into URLs, so keep them to
# letters and digits: openssl rand -hex 24.
x-service: &service
  restart: unless-stopped
  ulimits:
    nofile: 65536
  logging:
    driver: local

x-node: &node
  <<: *service
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
    args:
      EXTRAS: cluster
  env_file: .env
  environment:
    FRAGATA_DATABASE: postgresql://fragata:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/fragata
    FRAGATA_REDIS: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD in .env}@redis
    FRAGATA_PUBLIC_URL: https://${FRAGATA_DOMAIN:?set FRAGATA_DOMAIN in .env}
    # The balancer. No other port is published, so visitors come only through it.
    FRAGATA_TRUSTED_PROXIES: 172.29.88.10
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  # The image's own check, more often, so that a rolling restart does not wait long for it.
  healthcheck:
    interval: 5s
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  stop_grace_period: 30s

services:
  # Fixed addresses, as in nginx.conf: nginx looks a name up only when it starts.
  node1:
    <<: *node
    networks: {default: {ipv4_address: 172.29.88.11}}
  node2:
    <<: *node
    networks: {default: {ipv4_address: 172.29.88.12}}
  node3:
    <<: *node
    networks: {default: {ipv4_address: 172.29.88.13}}

  balancer:
    <<: *service
    image: nginx:stable
    networks: {default: {ipv4_address: 172.29.88.10}}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - /etc/letsencrypt:/etc/letsencrypt:ro
    healthcheck:
      test: ["CMD", "curl", "--fail", "--silent", "--insecure", "https://127.0.0.1/healthz"]
      interval: 5s
      start_period: 60s
    # nginx's graceful stop would wait for every socket to close.
    stop_signal: SIGTERM

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: fragata
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - games:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      # By TCP: while the image makes the database, it listens on its Unix socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "fragata"]
      interval: 5s
      start_period: 60s
    stop_grace_period: 60s

  redis:
    <<: *service
    image: redis:7
    # It only carries messages, so it keeps nothing on disk.
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.88.0/24
          # Where the other containers go, clear of the fixed addresses.
          ip_range: 172.29.88.128/25

volumes:
  games:
