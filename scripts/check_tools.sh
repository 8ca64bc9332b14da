#!/bin/sh
# Names every missing system package in one message, before a long build fails on the first.
python=$1

# First what no package can mend: Jazzy comes from a sourced install, or from x86-64 Linux wheels.
use_docker() { echo "$1, or use the container image: see docs/docker.md" >&2; exit 1; }
machine="$(uname -s) $(uname -m)"
case "${ROS_DISTRO:-}" in
  jazzy) ;;
  "") [ "$machine" = "Linux x86_64" ] ||
    use_docker "AgentOS needs ROS 2 Jazzy, which has no wheels for $machine. Source a Jazzy install" ;;
  *) use_docker "AgentOS needs ROS 2 Jazzy, and this shell has sourced $ROS_DISTRO. Use a shell with Jazzy or, on x86-64 Linux, with no ROS" ;;
esac

missing=""
need() { missing="$missing $1"; what="${what:+$what, }$2"; }

command -v "${CXX:-c++}" >/dev/null && command -v "${CC:-cc}" >/dev/null ||
  need build-essential "a C and C++ compiler"
if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
  "$python" -c 'import ensurepip' 2>/dev/null || need python3-venv "Python's venv module"
  "$python" -c 'import sysconfig; open(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null ||
    need python3-dev "Python's headers"
else
  need "python3 python3-venv python3-dev" "Python 3.10 or later (make PYTHON=... picks another)"
fi

[ -z "$missing" ] && exit 0
echo "AgentOS needs $what. On Debian or Ubuntu: sudo apt install$missing" >&2
exit 1
