# Outdoor. Lawns around a pond, with trees, a hedged garden and a fenced play area.
robot: [10, 1.5]
ground:
  rooms: {entrance_plaza: [[6, 0], [14, 0], [14, 5], [6, 5]], picnic_lawn: [[0, 3], [6, 0], [6, 5], [7.5, 5], [7.5, 10], [0, 10]],
          pond: [[7.5, 5], [12.5, 5], [12.5, 8.5], [11, 10], [7.5, 10]],
          woodland: [[14, 5], [21, 5], [20, 11], [14, 14], [14, 10], [11, 10], [12.5, 8.5], [12.5, 5]],
          bandstand: [[7, 10], [14, 10], [14, 14], [10.5, 15.5], [7, 14]], rose_garden: [1, 10, 7, 14.5], play_area: [14, 0, 20, 5]}
  open: [entrance_plaza, picnic_lawn, pond, woodland, bandstand]
  keepout: [pond]
  ways: [[7, 12, 1.6]]
  blocks: [[3.5, 6, 0.5], [15.5, 8, 0.45], [18, 7.5, 0.4], [16.5, 10.6, 0.4], [17, 2, 18, 2.6]]
  doors: {garden_gate: [4, 10, open], play_area_gate: [14, 2.5, open]}
  surfaces: {kiosk_counter: [7.5, 0.6], picnic_table: [0.6, 6.5, 90], memorial_bench: [3, 13.9], stage: [10.5, 14.4],
             log_seat: [19.2, 5.6], sandpit_ledge: [19.4, 3.5, 90], chess_table: [12.5, 0.6]}
  appliances: {fountain: [1.6, 11.5, "on"], litter_bin: [19.4, 9.8, full], barbecue: [1.8, 3, "off"]}
items: {frisbee: picnic_table, dog_lead: memorial_bench, binoculars: log_seat, kite: stage,
        teddy_bear: sandpit_ledge, flask: chess_table}
people: {user: entrance_plaza, ranger_kim: woodland, elsa: rose_garden, jamal: picnic_lawn}
aliases: {woodland: [woods], play_area: [playground], dog_lead: [leash], flask: [thermos], teddy_bear: [teddy]}
