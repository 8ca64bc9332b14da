"""Learning from tasks: names, manners of approach and recovery, and composite skills."""
