FROM docker.io/library/rust:1-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package lienzo

FROM docker.io/library/debian:bookworm-slim
RUN useradd --system --uid 900 --home-dir /data lienzo && install -d -o lienzo -m 700 /data
COPY --from=build /source/target/release/lienzo /usr/bin/lienzo
COPY --from=build /source/LICENSE /source/NOTICES.md /usr/share/doc/lienzo/
COPY --from=build /source/public/licenses /usr/share/doc/lienzo/public/licenses
USER lienzo
ENV LIENZO_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["lienzo"]
# It refuses this address until there is a user.
CMD ["serve", "--addr", "0.0.0.0:3000"]
