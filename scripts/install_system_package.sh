#!/bin/sh
# Installs a Debian package if that needs no password, as in a container. Otherwise it does nothing.
[ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || exit 0
echo "Installing the system package $1"
install="apt-get install -qq --yes --no-install-recommends $1"
$install >/dev/null 2>&1 || { apt-get update -qq && $install >/dev/null; }
