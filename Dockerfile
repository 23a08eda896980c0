ARG NODE_IMAGE=node:22-slim
ARG RUST_IMAGE=rust:1.95-slim

FROM ${NODE_IMAGE} AS web
WORKDIR /web
COPY web/package.json web/package-lock.json ./
RUN npm ci
COPY web ./
RUN npm run build

FROM ${RUST_IMAGE} AS server
WORKDIR /source
COPY . .
COPY --from=web /web/dist /dist
# Linked statically, so that the image needs no operating system.
ENV LIFEPOOL_WEB_DIST=/dist RUSTFLAGS="-C target-feature=+crt-static"
RUN --mount=type=cache,target=/source/target \
    --mount=type=cache,target=/usr/local/cargo/registry \
    cargo build --release --locked --target host-tuple \
    && cp target/*/release/lifepool /lifepool \
    && mkdir /data

FROM scratch
COPY --from=server /lifepool /lifepool
# A new volume takes this folder's owner.
COPY --from=server --chown=65532:65532 /data /data
VOLUME /data
USER 65532:65532
# The volume is the only place to write to.
ENV LIFEPOOL_LISTEN=0.0.0.0:7878 LIFEPOOL_DATA=/data SQLITE_TMPDIR=/data
EXPOSE 7878
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["/lifepool", "health"]
ENTRYPOINT ["/lifepool"]
