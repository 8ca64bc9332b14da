# The demo scene: a furnished flat, 12 m by 7.6 m.
version: 1
map: flat_map.yaml
robot: {profile: go2_arm, at: [6.2, 3.8], yaw: 0}
rooms:
  bedroom:     {polygon: [[0, 3.1], [4.2, 3.1], [4.2, 7.6], [0, 7.6]]}
  study:       {polygon: [[0, 0], [4.2, 0], [4.2, 3], [0, 3]], aliases: [office]}
  kitchen:     {polygon: [[4.3, 0], [8.1, 0], [8.1, 3], [4.3, 3]]}
  hall:        {polygon: [[4.3, 3.1], [8.1, 3.1], [8.1, 4.5], [4.3, 4.5]], aliases: [corridor]}
  bathroom:    {polygon: [[4.3, 4.6], [8.1, 4.6], [8.1, 7.6], [4.3, 7.6]], keepout: true}
  living_room: {polygon: [[8.2, 0], [12, 0], [12, 7.6], [8.2, 7.6]], aliases: [lounge]}
things:
  desk:         {kind: surface, at: [1.8, 0.5], size: [1.4, 0.6, 0.72]}
  nightstand:   {kind: surface, at: [0.45, 4.75], size: [0.5, 0.5, 0.5], aliases: [bedside table]}
  sideboard:    {kind: surface, at: [7.7, 2.5], size: [0.45, 0.7, 0.85]}
  coffee_table: {kind: surface, at: [10.2, 6.0], size: [0.6, 0.9, 0.4]}
  book:         {kind: item, at: desk, size: [0.22, 0.15, 0.04], mass: 0.5, aliases: [novel]}
  mug:          {kind: item, at: sideboard, size: [0.09, 0.09, 0.1], mass: 0.3, aliases: [cup]}
  glasses:      {kind: item, at: nightstand, size: [0.14, 0.05, 0.04], mass: 0.05}
  red_box:      {kind: item, at: [3.2, 5.8], size: [0.25, 0.2, 0.15], mass: 1.2}
  green_box:    {kind: item, at: [8.7, 1.0], size: [0.25, 0.2, 0.15], mass: 2.5}
  kettlebell:   {kind: item, at: [3.6, 0.4], size: [0.2, 0.2, 0.28], mass: 16}
  footstool:    {kind: obstacle, at: [9.4, 3.3], size: [0.45, 0.45, 0.35], mass: 5}
  user:         {kind: person, at: [10.4, 4.6]}
truth:
  things:
    user: {helps: true}
