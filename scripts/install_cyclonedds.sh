#!/bin/sh
# Builds Cyclone DDS's Python binding into .venv, against the system's library.
set -e
if [ ! -f /usr/include/dds/dds.h ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  echo "Installing the system package cyclonedds-dev"
  install="apt-get install -qq --yes --no-install-recommends cyclonedds-dev"
  $install >/dev/null 2>&1 || { apt-get update -qq && $install >/dev/null; }
fi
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
