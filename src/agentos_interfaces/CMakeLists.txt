cmake_minimum_required(VERSION 3.20)
project(agentos_interfaces)

find_package(ament_cmake REQUIRED)
find_package(geometry_msgs REQUIRED)
find_package(rcl_interfaces REQUIRED)
find_package(rosidl_default_generators REQUIRED)

# Lets the libraries find each other when the workspace has not been sourced.
set(CMAKE_INSTALL_RPATH "$ORIGIN")

# One compiler run a library, not one a message, builds several times faster.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-w)

file(GLOB interfaces RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES geometry_msgs rcl_interfaces)
# These two cannot be joined: one reuses static names, and the other depends on their order.
set_target_properties(
  ${PROJECT_NAME}__rosidl_generator_c ${PROJECT_NAME}__rosidl_typesupport_introspection_cpp
  PROPERTIES UNITY_BUILD OFF)

ament_export_dependencies(rosidl_default_runtime)
ament_package()
