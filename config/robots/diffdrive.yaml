# A two-wheeled base with a flat top and no arm. Metres, kilograms, seconds, radians and newtons.
version: 1
name: diffdrive
urdf: diffdrive
drive: wheels
length: 0.50
width: 0.38
height: 0.30
speed: 0.5
max_speed: 1.0
turn_rate: 1.0
payload: 20.0
sensor_range: 5.0
push_force: 100
