# One primary and two replicas behind HAProxy. Run secrets.sh first; see docs/deploying.md.
name: prowl

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than a stop can take: the delay, then 20 s for what is in flight.
  stop_grace_period: 30s
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-prowl: &prowl
  <<: *confined
  image: ${PROWL_IMAGE:-prowl}
  mem_limit: ${PROWL_MEMORY:-1g}

# The replicas know all three, since a designer's ticks and queries reach them too. A folder is mounted, since a Compose
# secret would go on showing a file that an editor has replaced.
x-tokens: &tokens
  type: bind
  source: ./secrets/tokens
  target: /etc/prowl
  read_only: true
  bind: {create_host_path: false}

x-settings: &settings
  PROWL_ADMIN_TOKEN_FILE: /etc/prowl/admin-token
  PROWL_READ_TOKEN_FILE: /etc/prowl/read-token
  PROWL_GAME_TOKEN_FILE: /etc/prowl/game-token
  PROWL_ALLOW_ORIGIN:
  PROWL_THREADS:
  # Time for the proxy's checks to see that it is stopping.
  PROWL_STOP_DELAY: "2"

services:
  primary:
    <<: *prowl
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment: *settings
    volumes: ["data:/var/lib/prowl", *tokens]

  # Each keeps its copy in a volume of its own, so it can restart while the primary is down.
  replica:
    <<: *prowl
    deploy:
      replicas: ${PROWL_REPLICAS:-2}
    environment:
      <<: *settings
      PROWL_FOLLOW: http://primary:8740
      # Docker hands its own proxy settings to containers, and that proxy would see the read token.
      no_proxy: primary
    volumes: [/var/lib/prowl, *tokens]

  proxy:
    <<: *confined
    image: haproxy:3.0-alpine
    mem_limit: 1g
    ports: ["${PROWL_PUBLISH:-127.0.0.1:8443}:8443"]
    secrets: [tls.crt, tls.key]
    volumes: ["./proxy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8404/healthz"]
      interval: 5s

  # Prowl's image has no shell. This one is for moving backups in and out: `docker compose run --rm shell`.
  shell:
    profiles: [tools]
    image: busybox:1.37
    user: "65532:65532"
    network_mode: none
    working_dir: /var/lib/prowl
    volumes: ["data:/var/lib/prowl"]

volumes:
  data:

secrets:
  tls.crt: {file: secrets/tls.crt}
  tls.key: {file: secrets/tls.key}
