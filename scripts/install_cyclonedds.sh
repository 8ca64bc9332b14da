#!/bin/sh
# Builds Cyclone DDS's Python binding into .venv, against the system's library.
set -e
[ -f /usr/include/dds/dds.h ] || sh scripts/install_system_package.sh cyclonedds-dev
if [ ! -f /usr/include/dds/dds.h ]; then
  echo "The Go2 driver and its stand-in need Cyclone DDS: sudo apt install cyclonedds-dev" >&2
  exit 1
fi
# The binding's build wants include, lib and bin in one folder, and Debian spreads them out.
home=$PWD/.venv/cyclonedds
mkdir -p "$home/lib" "$home/bin"
ln -sfn /usr/include "$home/include"
ln -sf "/usr/lib/$("${CC:-cc}" -print-multiarch)/libddsc.so" "$home/lib/"
CYCLONEDDS_HOME=$home .venv/bin/uv pip install --python .venv/bin/python --quiet --no-cache \
  --no-deps --no-binary cyclonedds --compile-bytecode --require-hashes -r scripts/cyclonedds.txt
