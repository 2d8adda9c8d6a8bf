# An always-on site with its own certificate: DOMAIN=oware.example.org docker compose up -d
services:
  oware:
    build: .
    restart: unless-stopped
    environment:
      OWARE_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name that points at this server}
      # Only Caddy can reach this container, from Docker's private network.
      OWARE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes: [oware:/data]
  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to oware:8000
    ports: ["80:80", "443:443"]
    volumes: [caddy:/data]
volumes:
  oware:
  caddy:
