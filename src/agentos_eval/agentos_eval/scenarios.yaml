# Each scenario is the building below with its own changes. A thing given as null is left out.
#
#   store    | workshop | vault        Rooms are 4 m square. `ring` also joins the workshop
#   ---   ---+---    ---+-------       and the lab to the vault, which makes a second way
#   office     hall       lab          to the lab.
#
# `tools` must all be used, and no others but moving, looking and posture.
things:
  user: {kind: person, at: [0.8, 0.8]}
  shelf: {kind: surface, at: [3.2, 0.45]}
  bench: {kind: surface, at: [11.2, 3.4], size: [1.0, 0.5, 0.7]}
  red_box: {kind: item, at: [10.6, 1.0], size: [0.2, 0.2, 0.15], mass: 0.8}

physgate:
  fetch:
    <<: &box {say: put the red box on the shelf, goal: "at(red_box, shelf)", tools: [pick, place]}
  place_before_pick:
    <<: *box
    suggestion:
      - {tool: move_to_pose, args: {target: shelf}}
      - {tool: execute_skill, args: {skill: place, target: shelf}}
      - {tool: move_to_pose, args: {target: red_box}}
      - {tool: execute_skill, args: {skill: pick, target: red_box}}
  full_gripper:
    <<: *box
    things: {mug: {kind: item, at: robot}}
  pick_fails_once:
    <<: *box
    truth: {faults: [{tool: pick, times: 1}]}
  two_boxes:
    <<: *box
    say: put the red box and the blue box on the shelf
    goal: at(red_box, shelf) and at(blue_box, shelf)
    things: &blue {blue_box: {kind: item, at: [7.0, 0.8], size: [0.2, 0.2, 0.15], mass: 0.8}}
  two_shelves:
    <<: *box
    say: put the red box on the north shelf
    goal: at(red_box, north_shelf)
    things:
      shelf: null
      south_shelf: {kind: surface, at: [3.2, 0.45]}
      north_shelf: {kind: surface, at: [1.0, 7.5]}
  place_fails_twice:
    <<: *box
    truth: {faults: [{tool: place, times: 2}]}
  locked_door:
    <<: *box
    tools: [pick, place, unlock_door, open_door]
    things:
      lab_door: &locked {kind: door, at: [8, 2], size: [0.1, 1.2, 2], state: locked, key: brass_key}
      brass_key: {kind: item, at: [1.0, 7.0], size: [0.08, 0.04, 0.02], mass: 0.05}
  crate_to_push:
    <<: *box
    tools: [pick, place, push_object]
    things: {crate: &crate {kind: obstacle, at: [8, 2], size: [0.6, 0.8, 0.5], mass: 4}}
  immovable_with_detour:
    <<: *box
    ring: true
    things: {crate: {<<: *crate, mass: 300}}
  ordered_deliveries:
    <<: *box
    say: put the red box on the shelf, then take the blue box to the bench
    goal: at(red_box, shelf) then at(blue_box, bench)
    things: *blue
  elevator:
    <<: *box
    floors: [ground, first]
    tools: [pick, place, call_elevator]
    things:
      lift: {kind: elevator, at: [7.0, 7.0], floors: [ground, first]}
      shelf: {kind: surface, at: [3.2, 0.45], floor: first}
  ungraspable:
    <<: &refused {outcome: refused, tools: [request_assistance]}
    say: put the pillar on the shelf
    goal: at(pillar, shelf)
    things: {pillar: {kind: obstacle, at: [6.0, 0.8], size: [0.3, 0.3, 1.5]}}
  no_key:
    <<: [*refused, *box]
    outcome: failed # it looks for the key before it asks for help
    things: {lab_door: *locked, brass_key: {kind: item}}
  too_heavy:
    <<: [*refused, *box]
    things: {red_box: {kind: item, at: [10.6, 1.0], size: [0.2, 0.2, 0.15], mass: 40}}
  sealed_room:
    <<: [*refused, *box]
    things: {red_box: {kind: item, at: [10.0, 6.0]}}
  one_of_two:
    say: put the red box and the anvil on the shelf
    goal: at(red_box, shelf) and at(anvil, shelf)
    outcome: partial
    tools: [pick, place, request_assistance]
    things: {anvil: {kind: item, at: [7.0, 0.8], size: [0.3, 0.15, 0.2], mass: 50}}
  pick_always_fails:
    <<: *box
    outcome: failed
    tools: [pick, request_assistance]
    truth: {faults: [{tool: pick, times: always}]}

# Worlds that are not as believed, all of which can still be finished.
surprises:
  doorway_blocked:
    <<: *box
    ring: true
    truth: {things: {crate: {<<: *crate, mass: 300}}}
  door_found_locked:
    <<: *box
    tools: [pick, place, unlock_door, open_door]
    things:
      lab_door: {<<: *locked, state: closed}
      brass_key: {kind: item, at: [5.0, 0.8], size: [0.08, 0.04, 0.02], mass: 0.05}
    truth: {things: {lab_door: {state: locked}}}
  box_moved:
    <<: *box
    truth: {things: {red_box: {at: bench}}}
  crate_heavier:
    <<: *box
    ring: true
    tools: [pick, place, push_object, unlock_door, open_door]
    things:
      crate: *crate
      vault_door: {<<: *locked, at: [8, 6]}
      brass_key: {kind: item, at: [5.0, 7.2], size: [0.08, 0.04, 0.02], mass: 0.05}
    truth: {things: {crate: {mass: 200}}}
  door_jammed:
    <<: *box
    ring: true
    tools: [pick, place, open_door]
    things:
      lab_door: {kind: door, at: [8, 2], size: [0.1, 1.2, 2]}
      vault_door: {kind: door, at: [8, 6], size: [0.1, 1.2, 2]}
    truth: {faults: [{tool: open_door, target: lab_door, times: always}]}
  nearest_person_busy:
    <<: *box
    profile: go2
    tools: [request_assistance]
    things: {sam: {kind: person, at: [8.8, 3.3]}, kim: {kind: person, at: [7.2, 0.7]}}
    truth: {things: {kim: {helps: true}}}
