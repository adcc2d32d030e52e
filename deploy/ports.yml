# What docker-compose.yml publishes. Ports 80 and 443 are taken only for HTTPS_DOMAIN, as another proxy may have them.
services:
  http:
    ports: ["${HTTP_PORT:-8000}:80"]
  https:
    ports: ["80:80", "443:443"]
