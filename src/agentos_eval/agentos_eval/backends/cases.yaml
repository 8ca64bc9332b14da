# Plans in the `works` scene. `robot` and `things` amend it. The routes are made for that scene, and
# then rolled out with `truly` on top, so that only physics can find the fault, which must `fail` so.
walk and inspect:
  goal: inspected(desk) and at(robot, hall)
  steps:
    - {tool: query_scene}
    - {tool: inspect_object, args: {object_id: desk}}
    - {tool: move_to_pose, args: {target: hall}}
fetch for a person:
  goal: at(solvent, user)
  steps:
    - &to_solvent {tool: move_to_pose, args: {target: solvent}}
    - &pick {tool: execute_skill, args: {skill: pick, target: solvent}}
    - {tool: move_to_pose, args: {target: user}}
    - {tool: execute_skill, args: {skill: place, target: user}}
lift 2.5 kg and put it down:
  things: {solvent: {mass: 2.5}, stool: {kind: surface, at: [3.4, 3.2], size: [0.5, 0.5, 0.4]}}
  goal: at(solvent, stool)
  steps: &shift
    - *to_solvent
    - *pick
    - {tool: move_to_pose, args: {target: stool}}
    - {tool: execute_skill, args: {skill: place, target: stool}}
unlock, open and close a door:
  robot: {at: [6.5, 2]}
  things: {brass_key: {at: robot}}
  goal: at(robot, lab) and closed(lab_door)
  steps:
    - &to_door {tool: move_to_pose, args: {target: lab_door}}
    - {tool: unlock_door, args: {door_id: lab_door, key_id: brass_key}}
    - {tool: open_door, args: {door_id: lab_door}}
    - &to_lab {tool: move_to_pose, args: {target: lab}}
    - *to_door
    - {tool: close_door, args: {door_id: lab_door}}
ride with a load, press a button:
  robot: {at: [6, 5.5]}
  things: {sample: {at: robot}}
  goal: at(robot, archive)
  steps:
    - {tool: move_to_pose, args: {target: lift}}
    - {tool: call_elevator, args: {elevator_id: lift, target_floor: first}}
    - {tool: move_to_pose, args: {target: door_button}}
    - {tool: press_button, args: {button_id: door_button}}
    - {tool: move_to_pose, args: {target: archive}}
search, and ask someone:
  goal: at(robot, user)
  steps:
    - {tool: search_area, args: {area: hall, viewpoint: 1}}
    - {tool: move_to_pose, args: {target: user}}
    - {tool: ask_person, args: {person: user, about: sample}}
push a crate aside:
  goal: at(robot, store)
  steps: &push
    - {tool: move_to_pose, args: {target: crate}}
    - {tool: push_object, args: {object_id: crate, direction: north}}
    - {tool: move_to_pose, args: {target: store}}
sit, and be loaded by a person:
  robot: {profile: go2}
  goal: at(solvent, robot)
  steps:
    - *to_solvent
    - {tool: execute_skill, args: {skill: sit}}
    - {tool: request_assistance, args: {message: Load me, person: user, goal: "at(solvent, robot)"}}
    - {tool: execute_skill, args: {skill: stand}}
roll on wheels:
  robot: {profile: diffdrive}
  goal: at(robot, hall)
  steps: &to_hall [{tool: move_to_pose, args: {target: hall}}]
a door that is shut after all:
  robot: {at: [6.5, 2]}
  things: {lab_door: {state: open}}
  truly: {lab_door: {state: closed}}
  goal: at(robot, lab)
  steps: [*to_lab]
  fail: the robot hit lab_door
a person in the doorway:
  truly: {user: {at: [4, 2]}}
  goal: at(robot, hall)
  steps: *to_hall
  fail: the robot hit user
a load wider than the doorway:
  things: {sample: {at: robot}}
  truly: {sample: {size: [1.7, 1.7, 0.03]}}
  goal: at(robot, hall)
  steps: *to_hall
  fail: the carried sample hit a wall
a crate too heavy to push:
  truly: {crate: {mass: 80}}
  goal: at(robot, store)
  steps: *push
  fail: crate is too heavy or is stuck
a taken spot:
  things: {stool: {kind: surface, at: [3.4, 3.2], size: [0.5, 0.5, 0.4]}}
  truly: {sample: {at: stool, size: [0.45, 0.45, 0.1], mass: 2}}
  goal: at(solvent, stool)
  steps: *shift
  fail: the carried solvent hit sample
