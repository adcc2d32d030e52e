# PostgreSQL, two servers and Caddy. Put POSTGRES_PASSWORD in .env first, and HTTPS_DOMAIN for HTTPS; see docs/operating.md.
services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: klondike
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a passing server on the socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=klondike"]
      interval: 5s
      start_period: 60s

  server:
    build: .  # the image has its own health check
    restart: unless-stopped
    init: true
    deploy:
      replicas: 2
    depends_on:
      database:
        condition: service_healthy
    environment:
      KLONDIKE_DATABASE_URL: postgresql://klondike@database/klondike
      PGPASSWORD: ${POSTGRES_PASSWORD}  # kept out of the URL, where some characters would need escaping
      KLONDIKE_TRUSTED_PROXIES: 172.29.52.2
      KLONDIKE_BACKUP_FOLDER: ${KLONDIKE_BACKUP_FOLDER-/backups}  # left empty in .env, it turns them off
      KLONDIKE_PUBLIC_URL: ${KLONDIKE_PUBLIC_URL:-${HTTPS_DOMAIN:+https://$HTTPS_DOMAIN}}
      # These are passed on from .env, if they are there.
      KLONDIKE_ACCESS:
      KLONDIKE_ALLOWED_WORDS:
      KLONDIKE_ANNOUNCEMENT:
      KLONDIKE_ARENA_MINUTES:
      KLONDIKE_BLOCKED_WORDS:
      KLONDIKE_CHECK_SCOUTING:
      KLONDIKE_CONTACT:
      KLONDIKE_MAX_STREAMS:
      KLONDIKE_MEMORY_MB:
      KLONDIKE_METRICS_TOKEN:
      KLONDIKE_NOTIFY:
      KLONDIKE_NOTIFY_LANGUAGE:
      KLONDIKE_OIDC_CLIENT_ID:
      KLONDIKE_OIDC_CLIENT_SECRET:
      KLONDIKE_OIDC_GROUPS:
      KLONDIKE_OIDC_GROUPS_CLAIM:
      KLONDIKE_OIDC_ISSUER:
      KLONDIKE_OIDC_MODERATOR_GROUPS:
      KLONDIKE_OIDC_NAME:
      KLONDIKE_PREPARE_DAILIES:
      KLONDIKE_GROW_PUZZLES:
      KLONDIKE_PRIVACY_NOTE:
      KLONDIKE_RATE_LIMITS:
      KLONDIKE_RAISED_LIMITS:
      KLONDIKE_STEADY_CLOCK:
      KLONDIKE_REQUEST_LOG:
      KLONDIKE_REQUEST_TIMEOUT_SECONDS:
      KLONDIKE_REQUIRE_ACCOUNT:
      KLONDIKE_SHUTDOWN_TIMEOUT_SECONDS:
      KLONDIKE_SITE_NAME:
      KLONDIKE_SOLVER_MEMORY_MB:
      KLONDIKE_SOLVER_QUEUE:
      KLONDIKE_SOLVER_WORKERS:
      KLONDIKE_STALL_TIMEOUT_SECONDS:
    volumes:
      - backups:/backups
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &capped-log
      driver: local

  proxy:
    build: deploy
    extends:
      file: deploy/ports.yml
      service: http${HTTPS_DOMAIN:+s}
    restart: unless-stopped
    depends_on:
      server:
        condition: service_healthy
    environment:
      SITE_ADDRESS: ${HTTPS_DOMAIN:-:80}
      OUTER_PROXIES: ${OUTER_PROXIES:-}
    volumes:
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.29.52.2
    healthcheck:
      test: ["CMD", "nc", "-z", "127.0.0.1", "80"]
      interval: 10s
    logging: *capped-log

# The proxy has a fixed address, outside the range that is handed out, so that the servers can trust it alone.
networks:
  default:
    # Without it, Docker relays IPv6 visitors from one address of its own, and they all share its rate limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.52.0/24
          ip_range: 172.29.52.128/25
          gateway: 172.29.52.1
        - subnet: fd5c:7a31:e29b::/64

volumes:
  backups:
  certificates:
  database:
