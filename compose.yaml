# Dabhand on one machine: run `docker compose up`, and open the link that it prints.
# Variables come from the shell, or from a .env file beside this one. See docs/deployment.md.
name: dabhand

services:
  dabhand:
    build: .
    ports:
      # The same number inside and out, so that the printed link works on the host.
      - 127.0.0.1:${DABHAND_PORT:-8417}:${DABHAND_PORT:-8417}
    environment:
      PORT: ${DABHAND_PORT:-8417}
      DOCKER_HOST: unix:///run/engine.sock
      DABHAND_SKILLS_DIR: ${DABHAND_SKILLS_DIR:+/skills}
      DABHAND_TOKEN:
      DABHAND_MODEL:
      DABHAND_MODEL_URL:
      DABHAND_MODEL_KEY:
      DABHAND_MODEL_CONTEXT:
      DABHAND_SUBAGENT_MODEL:
      DABHAND_SUBAGENT_MODEL_URL:
      DABHAND_SUBAGENT_MODEL_KEY:
      DABHAND_SUBAGENT_MODEL_CONTEXT:
      DABHAND_FALLBACK_MODEL:
      DABHAND_FALLBACK_MODEL_URL:
      DABHAND_FALLBACK_MODEL_KEY:
      DABHAND_FALLBACK_MODEL_CONTEXT:
      DABHAND_OTHER_MODELS:
      DABHAND_OTHER_MODELS_URL:
      DABHAND_OTHER_MODELS_KEY:
      DABHAND_EMBEDDING_MODEL:
      DABHAND_UPLOAD_MB:
      DABHAND_ASK_BEFORE:
      DABHAND_RUN_STEPS:
      DABHAND_RUN_TOKENS:
      DABHAND_REDACT:
      DABHAND_SANDBOX:
      DABHAND_SANDBOX_IMAGE:
      DABHAND_SANDBOX_POOL:
      DABHAND_PRIVATE_HOSTS:
    volumes:
      - data:/data
      # Sandboxes are made on this engine. Whoever holds its socket has all of its rights.
      - type: bind
        source: ${DABHAND_ENGINE_SOCKET:-/var/run/docker.sock}
        target: /run/engine.sock
        bind: { create_host_path: false }
      # Compose has no optional mounts, so /dev/null stands for none.
      - type: bind
        source: ${DABHAND_SKILLS_DIR:-/dev/null}
        target: /skills
        read_only: true
        bind: { create_host_path: false }
    extra_hosts:
      - host.docker.internal:host-gateway
    # Root only to join the socket's group and pass signals on. The server runs as `dabhand`.
    user: root
    cap_drop: [ALL]
    cap_add: [SETUID, SETGID, KILL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
