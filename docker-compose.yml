# Settings go in a file named .env beside this one. docs/hosting.md lists them.
services:
  lifepool:
    build: .
    image: lifepool
    restart: unless-stopped
    ports:
      - "${PUBLISH:-7878}:7878"
    env_file:
      - path: .env
        required: false
    environment:
      LIFEPOOL_TRUSTED_PROXY: ${LIFEPOOL_TRUSTED_PROXY:-172.28.78.200}
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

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

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.78.0/24

volumes:
  data:
  certificates:
