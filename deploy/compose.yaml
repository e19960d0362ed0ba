services:
  bifolio:
    build: ..
    image: bifolio
    environment:
      BIFOLIO_API_KEYS: ${BIFOLIO_API_KEYS:?set it to one or more keys, separated by commas}
      MCP_ALLOWED_HOSTS: ${MCP_ALLOWED_HOSTS:-bifolio:*}
    ports:
      - 127.0.0.1:8000:8000
    init: true
    read_only: true
    tmpfs:
      - /tmp
      - /home/bifolio:uid=1000
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 60s
    restart: unless-stopped
