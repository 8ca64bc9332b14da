"""Message conversions, clients and servers shared by the AgentOS nodes."""
