# Outdoor. Clearings in a forest, joined by a forked trail.
robot: [10, 1.5]
ground:
  rooms: {trailhead: [[7, 0], [13, 0], [13, 3], [11.5, 4.5], [8.5, 4.5], [7, 3]],
          trail: [[8.5, 4.5], [11.5, 4.5], [11.5, 5.5], [14, 5.5], [14, 8], [11.5, 8], [11.5, 10], [8.5, 10], [8.5, 8], [6, 8], [6, 5.5], [8.5, 5.5]],
          tent_field: [[0, 4], [3, 2.5], [6, 4], [6, 10], [0, 10]], fire_circle: [[8.5, 10], [11.5, 10], [14, 11], [14, 14], [10, 15.5], [6, 14], [6, 11]],
          beach: [[14, 5.5], [19, 5.5], [19, 14], [14, 14], [14, 11], [15, 9.5], [14, 8]], lake: [19, 5.5, 21, 14],
          wash_area: [13, 0, 18, 4], wood_store: [1, 10, 6, 14]}
  open: [trailhead, trail, tent_field, fire_circle, beach, lake]
  keepout: [lake]
  blocks: [[1.5, 5.2, 0.8], [1.4, 8.6, 0.8], [10, 12.6, 0.5]]
  doors: {wash_area_gate: [13, 1.6, open], wood_store_gate: [4.3, 10, closed]}
  surfaces: {wardens_table: [7.6, 1.6, 90], camp_table: [3.6, 3.9], log_bench: [10, 14.6], canoe_rack: [17, 6.1],
             flat_rock: [16.5, 13.4], draining_board: [16, 3.4], chopping_block: [1.6, 12, 90]}
  appliances: {generator: [5.4, 13.4, "off"], water_tank: [17.4, 0.6, full], camping_stove: [6.8, 12.5, "off"]}
items: {lantern: camp_table, mallet: chopping_block, trail_map: wardens_table, marshmallows: log_bench,
        paddle: canoe_rack, saucepan: draining_board}
people: {user: trailhead, astrid: beach, ben: tent_field, chidi: fire_circle}
aliases: {wardens_table: ["warden's table"], beach: [lakeshore], fire_circle: [campfire], trail_map: [map]}
