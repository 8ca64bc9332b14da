# Mixed. An L-shaped building along two sides of a playground.
robot: [6, 9.2]
ground:
  rooms: {hallway: [[5, 0], [7.6, 0], [7.6, 8], [19, 8], [19, 10.6], [5, 10.6]], gym: [0, 0, 5, 7],
          canteen: [0, 7, 5, 15], art_room: [5, 10.6, 10, 15], science_lab: [10, 10.6, 15, 15],
          head_office: [15, 10.6, 19, 15], playground: [[7.6, 0], [16, 0], [19, 3], [19, 8], [7.6, 8]]}
  ways: [[5, 3.5, 1.8], [5, 9.2, 1.8], [7.5, 10.6], [15, 8, 1.8]]
  blocks: [[12.5, 3.5, 14, 4.5]]
  doors: {playground_door: [7.6, 5.5, open], lab_door: [12.5, 10.6, open], office_door: [17, 10.6, closed]}
  surfaces: {vaulting_box: [0.6, 2, 90], serving_counter: [2, 14.4], dining_table: [0.6, 9.5, 90], craft_table: [6.5, 14.4],
             lab_bench: [11.5, 14.4], marking_desk: [17, 14.4], picnic_table: [11, 0.6], trophy_shelf: [18.4, 9.3, 90]}
  appliances: {kiln: [9.4, 14.4, "off"], fume_hood: [14.4, 14.4, "off"], litter_bin: [18.4, 5, empty]}
items: {whistle: vaulting_box, register: marking_desk, paintbrush: craft_table, calculator: lab_bench,
        pencil_case: picnic_table, water_jug: serving_counter}
people: {user: canteen, miss_patel: art_room, coach_rivera: gym, oliver: playground}
aliases: {canteen: [cafeteria], gym: [sports hall], playground: [schoolyard], register: [attendance sheet]}
