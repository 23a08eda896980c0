# Settings go in a file named .env beside this one. docs/hosting.md lists them.
x-server: &server
  build: .
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *server
  profiles: [cluster]
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    LIFEPOOL_DATABASE: postgres://lifepool@postgres/lifepool
    PGPASSWORD: ${POSTGRES_PASSWORD:-lifepool}
    LIFEPOOL_LISTEN: "[::]:7878"
    LIFEPOOL_TRUSTED_PROXY: 172.28.78.201,fd4c:6966:6578::201

services:
  lifepool:
    <<: *server
    image: lifepool
    ports:
      - "${PUBLISH:-7878}:7878"
    environment:
      LIFEPOOL_TRUSTED_PROXY: ${LIFEPOOL_TRUSTED_PROXY:-172.28.78.200},fd4c:6966:6578::200
      # Both families, or the published port would be closed to IPv6.
      LIFEPOOL_LISTEN: ${LIFEPOOL_LISTEN:-[::]:7878}
    volumes:
      - data:/data

  caddy:
    profiles: [tls]
    image: caddy:2
    restart: unless-stopped
    depends_on: [lifepool]
    ports: ["80:80", "443:443"]
    environment:
      LIFEPOOL_DOMAIN: ${LIFEPOOL_DOMAIN:-localhost}
      LIFEPOOL_UPSTREAM: lifepool:7878
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        # Fixed, so that the server can trust this address alone.
        ipv4_address: 172.28.78.200
        ipv6_address: fd4c:6966:6578::200

  # No port of it is published, so only these containers reach it.
  postgres:
    profiles: [cluster]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lifepool
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-lifepool}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=lifepool]
      interval: 2s
      retries: 30

  node1: *node
  node2: *node
  node3: *node

  balancer:
    profiles: [cluster]
    image: caddy:2
    restart: unless-stopped
    depends_on: [node1, node2, node3]
    ports: ["80:80", "443:443"]
    environment:
      LIFEPOOL_DOMAIN: ${LIFEPOOL_DOMAIN:-:80}
      LIFEPOOL_UPSTREAMS: node1:7878 node2:7878 node3:7878
    volumes:
      - ./deploy/cluster.Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.28.78.201
        ipv6_address: fd4c:6966:6578::201

networks:
  default:
    # Without it, Docker relays IPv6 visitors through one IPv4 address of its own.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.28.78.0/24
        - subnet: fd4c:6966:6578::/64

volumes:
  data:
  certificates:
  database:
