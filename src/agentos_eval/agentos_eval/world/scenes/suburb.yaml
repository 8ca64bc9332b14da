# Mixed. A street, a house, and a pool behind a gate.
robot: [4.5, 7.5]
ground:
  rooms: {street: [0, 0, 19, 3], front_yard: [0, 3, 13, 6], living_room: [0, 6, 7, 11], kitchen: [7, 6, 13, 11],
          garage: [13, 6, 19, 11], driveway: [13, 3, 19, 6], backyard: [0, 11, 10, 16], pool_deck: [10, 11, 19, 16],
          pool: [14, 13.2, 19, 16]}
  open: [street, front_yard, driveway, pool]
  keepout: [pool]
  ways: [[7, 8.5, 2], [16, 6, 3], [8.5, 11]]
  blocks: [[0, 2.8, 2.5, 3.2], [5, 2.8, 12, 3.2], [2, 14, 0.5]]
  doors: {front_door: [3.5, 6, open], pool_gate: [10, 13.5, closed], garage_door: [13, 8, open]}
  surfaces: {coffee_table: [0.6, 8.5, 90], worktop: [11, 10.4], workbench: [17, 10.4], patio_table: [5.5, 15.4],
             sun_lounger: [16.5, 11.6], garden_bench: [9, 5.4], bus_stop_seat: [9, 0.6]}
  appliances: {television: [3, 10.4, "off"], stove: [10, 6.6, "off"], sprinkler: [0.6, 12, "off"], trash_can: [18.4, 3.6, full]}
items: {remote_control: coffee_table, lunchbox: worktop, screwdriver: workbench, sunglasses: patio_table,
        sunscreen: sun_lounger, newspaper: garden_bench}
people: {user: living_room, grandpa_joe: backyard, lily: kitchen, marcus: garage}
aliases: {living_room: [lounge], backyard: [back garden], television: [TV], remote_control: [remote], trash_can: [dustbin]}
