# The targets are `robot` and `workstation`. Build from the repository's root; see docs/docker.md.
# The apt archives keep only their latest versions, so none is pinned.
# hadolint global ignore=DL3008
FROM ros:jazzy-ros-base AS ros
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
ARG DEBIAN_FRONTEND=noninteractive


# With only the manifests in it, the layer of system packages outlives changes to the code.
FROM ros AS manifests
COPY src /manifests
RUN find /manifests ! -type d ! -name package.xml -delete && find /manifests -type d -empty -delete


FROM ros AS robot
COPY --from=manifests /manifests /opt/manifests
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-dev python3-venv \
    && rosdep update --rosdistro "$ROS_DISTRO" \
    && rosdep install --default-yes --from-paths /opt/manifests --ignore-src --skip-keys rviz2 \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner 1000 --group 1000 \
        /opt/agentos /var/lib/agentos /home/ubuntu/.cache

# Ubuntu's image has this user, `ubuntu`. The models are in its cache, whoever runs a command.
USER 1000:1000
ENV AGENTOS_HOME=/var/lib/agentos XDG_CACHE_HOME=/home/ubuntu/.cache
WORKDIR /opt/agentos
COPY --chown=1000:1000 . .

# llama.cpp would otherwise compile for the builder's processor, or for an emulator's. These flags
# mean a Jetson Orin's instructions on arm64, and AVX2 on x86-64.
RUN --mount=type=cache,id=agentos,target=/tmp/downloads,uid=1000,gid=1000 \
    export UV_CACHE_DIR=/tmp/downloads/uv UV_LINK_MODE=copy HF_HOME=/tmp/downloads/models \
    && export CMAKE_ARGS="-DGGML_NATIVE=OFF -DGGML_CPU_ARM_ARCH=armv8.2-a+dotprod+fp16" \
    && . "/opt/ros/$ROS_DISTRO/setup.bash" \
    && make setup

# Only now, or `make setup` would also install the tests' unofficial copy of Unitree's SDK.
USER 0
RUN apt-get update \
    && apt-get install --yes --no-install-recommends cyclonedds-dev cyclonedds-tools \
    && rm -rf /var/lib/apt/lists/* \
    && for name in agentos ros2; do ln -s /opt/agentos/docker/entrypoint.sh "/usr/local/bin/$name"; done
USER 1000:1000

RUN UV_NO_CACHE=1 docker/entrypoint.sh make sdk \
    && docker/entrypoint.sh python -c 'import llama_cpp, mujoco, rclpy, unitree_sdk2py.core.channel' \
    && docker/entrypoint.sh ros2 launch agentos go2_bringup.launch.py --show-args

# Fast DDS would offer shared memory to nodes on the host, which cannot see the container's.
ENV FASTDDS_BUILTIN_TRANSPORTS=UDPv4
# On SIGTERM, `ros2 launch` exits without ending its nodes.
STOPSIGNAL SIGINT
ENTRYPOINT ["/opt/agentos/docker/entrypoint.sh"]
CMD ["agentos", "--help"]


# Adds RViz, and the OpenGL that filming needs.
FROM robot AS workstation
USER 0
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libegl1 libgl1-mesa-dri \
    && rosdep install --default-yes --from-paths /opt/manifests --ignore-src \
    && rm -rf /var/lib/apt/lists/*
USER 1000:1000
