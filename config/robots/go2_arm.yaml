# A Unitree Go2 with a light arm on its back. Metres, kilograms, seconds, radians and newtons.
version: 1
name: go2_arm
urdf: go2
length: 0.70
width: 0.31
height: 0.40
speed: 0.5
max_speed: 1.0
turn_rate: 1.0
payload: 7.0
sensor_range: 5.0
crouch: 0.09
push_force: 65
arm: {payload: 3.0, reach: 0.6, height: 1.0, mass: 2.5}
