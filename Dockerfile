FROM node:22-slim AS web
WORKDIR /src/web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci
COPY schema.graphqls /src/
COPY web/ ./
RUN npm run build

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=web /src/web/dist/app web/dist/app
RUN CGO_ENABLED=0 go build -tags disable_grpc_modules -trimpath -ldflags='-s -w' -o /out/interlock ./cmd/interlock && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/interlock /interlock
COPY --from=build --chown=65532:65532 /out/data /data
COPY --from=build --chown=65532:65532 /out/data /tmp
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV INTERLOCK_LISTEN=0.0.0.0:8080 INTERLOCK_LOG_FORMAT=json
EXPOSE 8080
ENTRYPOINT ["/interlock"]
CMD ["serve"]
