# A bare `docker compose up` starts only the hub. See docs/docker.md.
name: agentos

x-workstation: &workstation
  image: agentos:workstation
  build: {context: .., dockerfile: docker/Dockerfile, target: workstation}
  # Never take an image of this name from a registry.
  pull_policy: never
  init: true

x-site: &site
  type: bind
  source: ./site
  target: /site
  read_only: true
  bind: {create_host_path: false}

services:
  hub:
    <<: *workstation
    command: agentos hub --host 0.0.0.0 --cert /tls/cert.pem --key /tls/key.pem
    ports: ["8470:8470"]
    restart: unless-stopped
    volumes:
      - hub:/var/lib/agentos
      - {<<: *site, source: ./tls, target: /tls}

  sim:
    <<: *workstation
    profiles: [sim]
    command: ros2 launch --noninteractive agentos sim_bringup.launch.py ${SIM_ARGUMENTS:-}
    stop_grace_period: 20s
    volumes: ["sim:/var/lib/agentos"]

  go2:
    profiles: [go2]
    image: agentos:robot
    build: {context: .., dockerfile: docker/Dockerfile, target: robot}
    pull_policy: never
    init: true
    # Docker signals `ros2 launch` alone; --noninteractive makes it pass the signal to the nodes.
    command: >-
      ros2 launch --noninteractive agentos go2_bringup.launch.py
      scene:=/site/scene.yaml ${GO2_ARGUMENTS:-}
    # The launch takes up to 10 s to end a node that does not answer.
    stop_grace_period: 20s
    # Only a person starts a real robot: not a crash, and not a reboot.
    restart: "no"
    # The Go2 speaks DDS by multicast on the host's Ethernet port.
    network_mode: host
    volumes:
      - go2:/var/lib/agentos
      - *site

  isaac:
    profiles: [isaac]
    image: nvcr.io/nvidia/isaac-sim:6.0.1
    runtime: nvidia
    init: true
    # NVIDIA's own check comes first: it shows the licence, and ends unless you have set ACCEPT_EULA.
    entrypoint: [bash, -c, "./license.sh && ./python.sh /agentos/agentos_isaac/inside/script.py"]
    # It listens on the host's loopback alone.
    network_mode: host
    environment:
      ACCEPT_EULA: ${ACCEPT_EULA:-}
      ROS_DISTRO: jazzy
      LD_LIBRARY_PATH: /isaac-sim/exts/isaacsim.ros2.core/jazzy/lib
      ROS_DOMAIN_ID: ${ISAAC_DOMAIN:-59}
      RMW_IMPLEMENTATION: rmw_fastrtps_cpp
      FASTRTPS_DEFAULT_PROFILES_FILE: /agentos/loopback_dds.xml
      ROS_AUTOMATIC_DISCOVERY_RANGE: SYSTEM_DEFAULT
    volumes:
      - {<<: *site, source: ../src/agentos_isaac/agentos_isaac, target: /agentos/agentos_isaac}
      - {<<: *site, source: ../config/loopback_dds.xml, target: /agentos/loopback_dds.xml}
      - <<: *site
        source: &stages ${XDG_CACHE_HOME:-${HOME}/.cache}/agentos/isaac
        target: *stages

volumes:
  hub:
  sim:
  go2:
