# make demo | handoff | test | setup | sdk. Each does whatever set-up is missing, and nothing twice.
PYTHON ?= python3
VENV := $(CURDIR)/.venv
BIN := .venv/bin
DONE := .venv/done
SOURCES := $(shell find src launch config maps urdf -type f -not -path '*/__pycache__/*')
UNITREE_SDK_COMMIT := 37116c521f1588482e238d8450e471ba78ab9863
UV_INSTALL := $(BIN)/uv pip install --python $(BIN)/python

# A sourced ROS install is used as it is; without one, ROS comes from wheels in the lockfile.
ifdef ROS_DISTRO
VENV_OPTIONS := --system-site-packages
LOCKED := awk '/^[a-z]/ { keep = !/^ros-/ } keep' requirements.lock
COLCON := PATH="$(VENV)/bin:$$PATH" $(BIN)/colcon
else
LOCKED := cat requirements.lock
COLCON := PATH="$(VENV)/bin:$$PATH" AMENT_PREFIX_PATH="$(VENV)" CMAKE_PREFIX_PATH="$(VENV)" $(BIN)/colcon
endif

.PHONY: demo handoff test setup stand-in sdk postgres browser lock clean
.NOTPARALLEL:
# Cached bytecode halves the time that the nodes take to start.
unexport PYTHONDONTWRITEBYTECODE

demo: setup
	$(BIN)/agentos run "bring me the book" --scene maps/flat.yaml --ros

handoff: setup
	$(BIN)/python examples/handoff.py

test: setup postgres browser $(DONE)/train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	@# A worker more than there are cores, since a test with nodes waits for much of its time.
	$(BIN)/mypy & $(BIN)/pytest -m "not real_time" -n $$(($$(nproc) + 1)) --maxprocesses 4 \
		--dist loadfile --no-loadscope-reorder; tests=$$?; wait $$! && exit $$tests
	@# These run in real time, and a robot on a starved computer rightly stops.
	$(BIN)/pytest -m real_time tests/robot

setup: $(DONE)/workspace $(DONE)/models stand-in

# Everything but the Go2 works without it.
stand-in: $(DONE)/packages
	@$(MAKE) --silent $(DONE)/stand_in 2>/dev/null \
		|| echo "For the stand-in Go2: sudo apt install cyclonedds-dev, then make setup" >&2

sdk: $(DONE)/cyclonedds
	$(UV_INSTALL) --no-deps --compile-bytecode \
		git+https://github.com/unitreerobotics/unitree_sdk2_python@$(UNITREE_SDK_COMMIT)

$(DONE)/cyclonedds: $(DONE)/packages scripts/cyclonedds.txt
	@sh scripts/install_cyclonedds.sh
	@touch $@

$(DONE)/stand_in: $(DONE)/cyclonedds scripts/stand_in_sdk.txt
	@$(UV_INSTALL) --quiet --no-deps --compile-bytecode --require-hashes --target .venv/stand_in_sdk -r scripts/stand_in_sdk.txt
	@touch $@

$(DONE)/venv:
	@sh scripts/check_tools.sh "$(PYTHON)"
	@echo "[1/4] Creating .venv"
	@"$(PYTHON)" -m venv $(VENV_OPTIONS) .venv
	@awk '/^[a-z]/ { keep = /^uv==/ } keep' requirements.lock > .venv/uv.txt
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --require-hashes -r .venv/uv.txt
	@mkdir -p $(DONE) && touch $@

$(DONE)/packages: $(DONE)/venv requirements.lock pyproject.toml
	@echo "[2/4] Installing Python packages. The first time, llama.cpp compiles for a few minutes"
	@$(LOCKED) > .venv/locked.txt
	@CMAKE_ARGS="-DLLAVA_BUILD=OFF -DCMAKE_PROJECT_llama.cpp_INCLUDE=$(CURDIR)/scripts/llama_core_only.cmake $$CMAKE_ARGS" \
		$(UV_INSTALL) --require-hashes --no-deps --compile-bytecode -r .venv/locked.txt
	@$(UV_INSTALL) --quiet --no-deps --editable .
	@$(BIN)/python scripts/relocate_ros_wheels.py
ifdef ROS_DISTRO
	@# The packaged ros2 runs on the system's Python, where launch files would miss our libraries.
	@sed '1c #!$(VENV)/bin/python' "$$(command -v ros2)" > .venv/ros2 && install .venv/ros2 $(BIN)/ros2
endif
	@touch $@

$(DONE)/workspace: $(DONE)/packages colcon.meta $(SOURCES)
	@echo "[3/4] Building the ROS workspace. The first time, this takes about two minutes"
	@$(COLCON) --log-level error build --base-paths src
	@$(BIN)/python -m compileall -q src
	@# With this, .venv/bin/agentos finds the interfaces although nothing has been sourced.
	@dirname "$$(find "$(CURDIR)/install/agentos_interfaces" -type d -path '*-packages/agentos_interfaces')" \
		> "$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')/agentos_interfaces.pth"
	@touch $@

# The tests train for a few steps. It is not in the lockfile, since PyTorch's build depends on the computer.
$(DONE)/train: $(DONE)/packages
	@echo "Installing PyTorch for the tests. With CUDA, that is several GB"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check torch==2.13.0 "peft>=0.13" "transformers>=4.56"
	@touch $@

$(DONE)/models: $(DONE)/packages
	@echo "[4/4] Fetching the language model and the embedder"
	@$(BIN)/python -m agentos_models
	@touch $@

# The hub's tests start a PostgreSQL of their own, and skip that half without one.
postgres: $(DONE)/venv
	@if command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 \
		|| [ -x .venv/postgres/bin/initdb ]; then :; \
	elif command -v micromamba >/dev/null && echo "Installing PostgreSQL for the tests" \
		&& micromamba create --yes --quiet --prefix "$(VENV)/postgres" --override-channels -c conda-forge postgresql; then :; \
	else echo "The hub's PostgreSQL tests will be skipped. On Debian or Ubuntu: sudo apt install postgresql" >&2; fi

# The console's tests drive Chromium, and skip without one.
browser:
	@for name in chromium-headless-shell chromium chromium-browser google-chrome; do \
		command -v $$name >/dev/null && exit; done; \
		sh scripts/install_system_package.sh chromium-headless-shell || true

# lark-parser is an old name of lark, and would overwrite its files.
lock: $(DONE)/venv
	$(BIN)/uv pip compile pyproject.toml --extra bench --extra camera --extra dask --extra postgres --extra voice \
		--group dev --group ros --universal --python-version 3.10 \
		--generate-hashes --no-header --no-annotate --no-emit-package lark-parser --quiet -o requirements.lock

clean:
	rm -rf .venv build install log
