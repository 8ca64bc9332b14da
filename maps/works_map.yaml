image: works_map.png
resolution: 0.05
origin: [-0.1, -0.1, 0]
negate: 0
free_thresh: 0.25
occupied_thresh: 0.65
