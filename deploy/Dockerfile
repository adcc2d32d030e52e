# The configuration is part of the image, so that `docker compose up --build` replaces the proxy when it changes.
FROM caddy:2.11-alpine
COPY Caddyfile /etc/caddy/Caddyfile
