"""The AgentOS Python API and bringup."""
