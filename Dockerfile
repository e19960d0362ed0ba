# Builds for the platform that is asked for: docker buildx build --platform linux/amd64,linux/arm64 .
FROM mambaorg/micromamba:2.9.0 AS build
USER root
WORKDIR /src
COPY . .
RUN ./dev package tarball \
    && mkdir /opt/bifolio \
    && tar --extract --file dist/bifolio-*.tar.gz --strip-components 1 --directory /opt/bifolio

FROM debian:12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
        libreoffice-writer libreoffice-calc libreoffice-impress libreoffice-math \
        fonts-dejavu-core fonts-liberation fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 bifolio
COPY --from=build /opt/bifolio /opt/bifolio
ENV PATH=/opt/bifolio/bin:$PATH BIFOLIO_MODELS=/opt/bifolio/models

# Arguments of `bifolio models pull`; none takes the default set.
ARG MODELS=""
RUN bifolio models pull $MODELS && chmod --recursive a+rX /opt/bifolio

USER 1000
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8000/healthz"]
# The server does not start on this address without BIFOLIO_API_KEYS or the argument --no-auth, and says so.
ENTRYPOINT ["bifolio", "serve", "--http", "--host", "0.0.0.0", "--port", "8000"]
