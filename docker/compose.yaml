# Lexigraph and its Neo4j, on loopback. docs/deployment.md says how to start them.
name: lexigraph

services:
  lexigraph:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      LEXIGRAPH_NEO4J_PASSWORD_FILE: /run/secrets/neo4j_password
      LEXIGRAPH_PUBLIC_URL: ${LEXIGRAPH_PUBLIC_URL:-http://localhost:8000}
    secrets: [neo4j_password]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["home:/data", "cache:/cache"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy

  neo4j:
    image: neo4j:5.26-community  # later releases broadcast on the local network
    environment:
      NEO4J_AUTH_FILE: /run/secrets/neo4j_auth
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_server_default__advertised__address: 127.0.0.1
      NEO4J_server_https_enabled: "false"
      NEO4J_browser_remote__content__hostname__whitelist: localhost,127.0.0.1
      # Left to itself, Browser fetches fonts, a news feed and an analytics script from other sites.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none';
        object-src 'none'; frame-ancestors 'none';
        connect-src 'self' http://127.0.0.1:* ws://127.0.0.1:* ws://localhost:*
      NEO4J_dbms_security_auth__enabled: "true"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      NEO4J_internal_cypher_use__parameter__size: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-2g}
      NEO4J_db_memory_transaction_max: 1g
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: 256M size
    secrets: [neo4j_auth]
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["graph:/data", "neo4j-logs:/logs"]
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://127.0.0.1:7474/"]
      interval: 10s
      timeout: 5s
      start_period: 10m  # recovery after a crash can take minutes
    stop_grace_period: 2m
    restart: unless-stopped

# Both come from docker/.env, which `make docker/.env` writes.
secrets:
  neo4j_password:
    environment: NEO4J_PASSWORD
  neo4j_auth:
    environment: NEO4J_AUTH

volumes:
  home:
  cache:
  graph:
  neo4j-logs:
