# Elasticsearch 9, the site and its watcher.
# Put ELASTIC_PASSWORD in a file named .env beside this one.
# docs/deployment.md has the steps.
name: facetwire

services:
  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:${ELASTICSEARCH_VERSION:-9.5.7}
    restart: unless-stopped
    # No published port: only the app reaches it, over the project's own network.
    environment:
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?Choose a password and put ELASTIC_PASSWORD in .env}
      ES_JAVA_OPTS: -Xms2g -Xmx2g
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      xpack.ml.enabled: "false"
      cluster.routing.allocation.disk.watermark.low: 1gb
      cluster.routing.allocation.disk.watermark.high: 750mb
      cluster.routing.allocation.disk.watermark.flood_stage: 500mb
    volumes:
      - engine:/usr/share/elasticsearch/data
    healthcheck:
      test:
        - CMD-SHELL
        - curl --silent --fail --output /dev/null --user "elastic:$$ELASTIC_PASSWORD" "http://localhost:9200/_cluster/health?wait_for_status=yellow&timeout=5s"
      interval: 10s
      timeout: 10s
      retries: 30

  app: &app
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      elasticsearch:
        condition: service_healthy
    environment:
      FACETWIRE_ES_URL: http://elasticsearch:9200
      FACETWIRE_ES_PASSWORD: ${ELASTIC_PASSWORD:?Choose a password and put ELASTIC_PASSWORD in .env}
      FACETWIRE_CORPUS: ${FACETWIRE_CORPUS:-}
      FACETWIRE_ADMIN_PASSWORD: ${FACETWIRE_ADMIN_PASSWORD:-}
      FACETWIRE_ADMIN_TOKEN: ${FACETWIRE_ADMIN_TOKEN:-}
      FACETWIRE_PRIVATE: ${FACETWIRE_PRIVATE:-}
      FACETWIRE_READER_PASSWORD: ${FACETWIRE_READER_PASSWORD:-}
      FACETWIRE_HOSTS: ${FACETWIRE_HOSTS:-}
      FACETWIRE_PROXIES: ${FACETWIRE_PROXIES:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - home:/var/lib/facetwire
      - cache:/var/cache/facetwire
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 30s
      timeout: 10s

  # Polls the corpus's sources. For a drop folder, add it to the volumes of `app`.
  watch:
    <<: *app
    command: [watch]
    ports: []
    healthcheck:
      disable: true

volumes:
  engine:
  home:
  cache:
