# Fragata behind Caddy. Your settings go in a file named .env beside this one. See docs/hosting.md.
services:
  fragata:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    env_file: .env
    environment:
      FRAGATA_PUBLIC_URL: https://${FRAGATA_DOMAIN:?set FRAGATA_DOMAIN in .env}
      # The network below. No port of Fragata's is published, so visitors come only through Caddy.
      FRAGATA_TRUSTED_PROXIES: 172.29.87.0/24
    volumes:
      - games:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536
    stop_grace_period: 30s
    logging: &rotated
      driver: local

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      FRAGATA_DOMAIN: ${FRAGATA_DOMAIN}
      FRAGATA_UPSTREAM: fragata:8715
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./caddy/root.Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 65536
    logging: *rotated

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24

volumes:
  games:
  certificates:
