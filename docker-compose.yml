services:
  lifepool:
    build: .
    image: lifepool
    ports:
      - "7878:7878"
    restart: unless-stopped
