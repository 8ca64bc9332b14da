#!/bin/bash
# Runs a command with ROS, the workspace and the venv sourced. `docker exec` skips an image's
# entrypoint, so `agentos` and `ros2` on the image's PATH are links to this file.
set -e
workspace=$(dirname "$(dirname "$(readlink -f "$0")")")

# shellcheck source=/dev/null
source "$workspace/install/setup.bash" --
# shellcheck source=/dev/null
source "$workspace/.venv/bin/activate"

if [ -L "$0" ]; then
  exec "$workspace/.venv/bin/${0##*/}" "$@"
fi
exec "$@"
