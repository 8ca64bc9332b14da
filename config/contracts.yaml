# Safety contracts. A scene's `contracts` file replaces the keys that it gives.
version: 1
max_speed: 1.0        # m/s. A faster step is slowed to this, or to the profile's limit.
keepout_rooms: []     # Besides those that the scene marks `keepout`.
person_distance: 0.2  # Metres that the body keeps from a person.
slow_within: 1.0      # Within this many metres of a person,
slow_speed: 0.3       # the robot moves no faster than this.
pair_distance: 0.5    # Metres kept between things whose tags are a forbidden pair.
forbidden_pairs:
  - [flammable, hot]
  - [flammable, heat_source]
  - [liquid, electrical]
  - [chemical, food]
  - [sharp, child]
  - [medicine, child]
