# llama-cpp-python forces llama.cpp's command-line helpers on. AgentOS calls none of them,
# and they take more than half of the build.
set(LLAMA_BUILD_COMMON OFF CACHE BOOL "" FORCE)
set(LLAMA_BUILD_COMMON OFF)
