# The stock Unitree Go2, which has no arm. Metres, kilograms, seconds, radians and newtons.
version: 1
name: go2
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
