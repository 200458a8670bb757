# A proxy, two replicas and Redis. Make secrets/signing-key.pem first: see docs/deploy.md.
name: emberwheel

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # It rotates; the default driver grows without bound.

x-replica: &replica
  <<: *confined
  build: ..
  environment:
    EMBERWHEEL_SIGNING_KEY_FILE: /run/secrets/signing-key
    EMBERWHEEL_REDIS_URL: redis://redis:6379/0
    EMBERWHEEL_TRUSTED_PROXIES: 172.29.83.2
    EMBERWHEEL_RATE_LIMIT: ${EMBERWHEEL_RATE_LIMIT:-6000/minute}
    EMBERWHEEL_API_KEYS: ${EMBERWHEEL_API_KEYS:-}
    EMBERWHEEL_CORS_ORIGINS: ${EMBERWHEEL_CORS_ORIGINS:-}
    EMBERWHEEL_PUBLIC_URL: ${EMBERWHEEL_PUBLIC_URL:-}
  secrets: [signing-key]
  tmpfs: ["/tmp:size=16m"]
  mem_limit: 512m
  stop_grace_period: 30s

services:
  proxy:
    <<: *confined
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/nginx/emberwheel.conf]
    volumes: ["./nginx.conf:/etc/nginx/emberwheel.conf:ro"]
    tmpfs: ["/tmp:size=256m"]
    ports: ["${LISTEN:-127.0.0.1:8000}:8080"]
    networks:
      default:
        ipv4_address: 172.29.83.2
    depends_on:
      replica-1:
        condition: service_healthy
      replica-2:
        condition: service_healthy

  replica-1:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.83.11

  replica-2:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.83.12

  # A cache and counters: nothing in it needs to last, and the replicas do not wait for it.
  redis:
    <<: *confined
    image: redis:7.4-alpine
    user: redis
    command: [redis-server, --save, "", --maxmemory, 64mb, --maxmemory-policy, allkeys-lru]
    mem_limit: 128m

# Fixed addresses: nginx keeps finding a replica that is replaced, and only the proxy is trusted.
networks:
  default:
    ipam:
      config:
        - subnet: 172.29.83.0/24
          ip_range: 172.29.83.128/25
          gateway: 172.29.83.1

secrets:
  # Compose mounts the file with its mode on the host, and the replicas run as user 10001.
  # So the file is readable by all (644), inside a folder that is private (700).
  signing-key:
    file: ./secrets/signing-key.pem
