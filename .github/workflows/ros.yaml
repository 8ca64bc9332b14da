# Builds each image on its own processor, and tests the workspace on the packaged ROS inside it.
name: ROS

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  colcon:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: workstation, runner: ubuntu-24.04}
          - {target: robot, runner: ubuntu-24.04-arm}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Build the image
        run: |
          docker compose --file docker/compose.yaml --profile '*' config --quiet
          docker build --file docker/Dockerfile --target ${{ matrix.target }} --tag agentos .

      - name: colcon test, without a network
        run: |
          docker run --rm --init --network none agentos \
            colcon test --base-paths src --executor sequential \
            --event-handlers console_direct+ --return-code-on-test-failure

      - name: Launch, send a task from an unsourced shell, and stop
        run: |
          docker run --detach --name sim --init --network none agentos \
            ros2 launch --noninteractive agentos sim_bringup.launch.py
          trap 'docker logs sim' EXIT
          timeout 120 sh -c 'until docker exec sim test -e /var/lib/agentos/robots/sim.json; do sleep 1; done'
          docker exec sim agentos send "bring me the book"
          docker exec sim agentos stop
          docker stop -t 20 sim
          test "$(docker wait sim)" = 0
