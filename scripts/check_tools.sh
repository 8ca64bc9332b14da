#!/bin/sh
# Names every missing system package in one message, before a long build fails on the first.
python=$1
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
