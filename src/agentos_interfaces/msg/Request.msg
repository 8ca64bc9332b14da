# As the goal of ExecuteTask.
string instruction
string goal
string[] answers
Plan[] suggestions
Thing[] known
