# A workshop on two floors, with a use for every tool.
version: 1
floors: {ground: works_map.yaml, first: works_map.yaml}
robot: {profile: go2_arm, at: [2, 2], yaw: 0}
rooms:
  office:   {polygon: [[0, 0], [4, 0], [4, 4], [0, 4]]}
  hall:     {polygon: [[4, 0], [8, 0], [8, 4], [4, 4]]}
  lab:      {polygon: [[8, 0], [12, 0], [12, 4], [8, 4]]}
  store:    {polygon: [[0, 4], [4, 4], [4, 8], [0, 8]]}
  lobby:    {polygon: [[4, 4], [8, 4], [8, 8], [4, 8]]}
  kiln_room: {polygon: [[8, 4], [12, 4], [12, 8], [8, 8]], tags: [hot]}
  archive:  {polygon: [[8, 4], [12, 4], [12, 8], [8, 8]], floor: first}
things:
  user:         {kind: person, at: [0.8, 0.8]}
  desk:         {kind: surface, at: [3.0, 0.5], size: [1.2, 0.6, 0.72]}
  crate:        {kind: obstacle, at: [2, 4], size: [0.8, 0.6, 0.5], mass: 4}
  rack:         {kind: surface, at: [0.5, 6.0], size: [0.5, 1.2, 0.6]}
  brass_key:    {kind: item, at: rack, size: [0.08, 0.04, 0.02], mass: 0.05}
  lab_door:     {kind: door, at: [8, 2], size: [0.1, 1.2, 2], state: locked, key: brass_key}
  bench:        {kind: surface, at: [11.2, 3.4], size: [1.0, 0.5, 0.7]}
  sample:       {kind: item, at: bench, mass: 0.4}
  solvent:      {kind: item, at: desk, mass: 0.8, tags: [flammable]}
  lift:         {kind: elevator, at: [5.0, 7.0], floors: [ground, first], aliases: [elevator]}
  archive_door: {kind: door, at: [8, 6], size: [0.1, 1.2, 2], button: door_button, floor: first}
  door_button:  {kind: button, at: [7.9, 7.1], floor: first}
  shelf:        {kind: surface, at: [11.5, 6.0], size: [0.4, 1.0, 0.8], floor: first}
truth:
  things:
    user: {helps: true}
