float64 decide_s
float64 understand_s
float64 plan_s
float64 gate_s
float64 physics_s
float64 execute_s
float64 robot_s
