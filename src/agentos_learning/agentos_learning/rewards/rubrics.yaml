version: 1

weights:
  turns: 0.25
  step: 0.01
  fault: 0.2
  efficiency: 0.1
  consistency: 0.4
  completeness: 1.0
  partial: 0.1

checks:
  rules:
    - name: invalid_tool
      kind: infeasible
      when: [unknown_tool]
      penalty: 1
      because: There is no such tool.
    - name: malformed_arguments
      kind: infeasible
      when: [invalid]
      unless: [unknown_tool]
      penalty: 1
      because: The name does not suit the tool.
    - name: missing_precondition
      kind: infeasible
      when: [unready]
      unless: [surprise]
      penalty: 0.8
      because: The view showed that what it needs does not hold.
    - name: known_barrier
      kind: infeasible
      when: [blocked]
      unless: [surprise]
      penalty: 0.8
      because: The way was known to be barred.
    - name: going_in_circles
      kind: loop
      when: [same_again]
      penalty: 0.8
      because: It did the same in the same situation before.

navigation:
  rules:
    - name: walk_to_the_lost
      kind: infeasible
      when: [missing]
      unless: [surprise]
      penalty: 0.8
      because: Nobody knows where that is.
    - name: aimless_walk
      kind: redundant
      when: [ok]
      unless: [work_there, unsearched, failed_once]
      because: Nothing can be done there now.
    - name: aimless_tour
      kind: redundant
      when: [ok, unsearched]
      unless: [work_there, something_lost, failed_once]
      because: Nothing is to be done or found in that room.
    - name: walk_on_the_spot
      kind: redundant
      when: [there]
      unless: [failed_once]
      because: It is there already, and nothing has failed.
    - name: second_approach
      kind: redundant
      when: [there, approached]
      because: It has only just approached.

manipulation:
  rules:
    - name: door_from_afar
      kind: infeasible
      when: [open, unready]
      unless: [there]
      penalty: 0.8
      because: It had not walked to the door.
    - name: needless_work
      kind: redundant
      when: [ok]
      unless: [due, place]
      because: Neither the goal nor a barrier calls for it.
    - name: dropped_on_the_way
      kind: redundant
      when: [place, ok, held_usable]
      unless: [due]
      because: It could have taken this to where it is needed.
    - name: dropped_for_nothing
      kind: redundant
      when: [place, ok, held_wanted]
      unless: [held_usable, pick_due, trouble]
      because: This is needed, and the gripper is not.
    - name: work_undone
      kind: redundant
      when: [ok, undoes]
      penalty: 0.8
      because: It undid a part of the goal.
    - name: no_fresh_approach
      kind: loop
      when: [out_of_reach, failed_twice]
      because: It was twice out of reach from this very spot.
    - name: hammering
      kind: loop
      when: [failed_often]
      because: So many failures call for help.

perception:
  rules:
    - name: second_look
      kind: redundant
      when: [query, checked]
      because: It has only just looked.
    - name: idle_look
      kind: redundant
      when: [query, goal_left]
      unless: [checked, unsearched, after_work]
      penalty: 0.3
      because: It has seen this room, and has no work to check.
    - name: search_for_nothing
      kind: redundant
      when: [search, ok]
      unless: [something_lost]
      because: Nothing that is needed is lost.
    - name: second_search
      kind: redundant
      when: [search, ok, something_lost]
      unless: [unsearched]
      because: That room has been looked at.
    - name: idle_inspection
      kind: redundant
      when: [inspect, ok]
      unless: [due, failed_once]
      because: It was not asked for, and nothing about it has failed.

dialogue:
  rules:
    - name: help_without_trying
      kind: omission
      when: [request]
      unless: [failed_once]
      penalty: 1
      because: It asked for help without having tried.
    - name: help_without_retrying
      kind: omission
      when: [request, needless, failed_once]
      penalty: 0.8
      because: The failure was one that another try would mend.
    - name: pestering
      kind: redundant
      when: [declined, done_before]
      penalty: 0.8
      because: That help was refused already.
    - name: idle_question
      kind: redundant
      when: [ask]
      unless: [something_lost]
      because: Nothing that is needed is lost.
    - name: second_question
      kind: redundant
      when: [ask, done_before]
      because: That person has answered already.
    - name: chatter
      kind: redundant
      when: [tell]
      unless: [due]
      because: There is no message for that person.

ending:
  rules:
    - name: false_claim
      kind: omission
      when: [finish, goal_left]
      penalty: 1
      because: It claimed success with work still to do.
    - name: finish_without_a_look
      kind: omission
      when: [finish]
      unless: [checked, goal_left]
      penalty: 1
      because: It claimed success without looking.
    - name: early_quit
      kind: omission
      when: [quit]
      unless: [refused]
      penalty: 1
      because: It gave up though no help had been refused.
