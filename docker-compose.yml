services:
  lifepool:
    build: .
    image: lifepool
    ports:
      - "7878:7878"
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
