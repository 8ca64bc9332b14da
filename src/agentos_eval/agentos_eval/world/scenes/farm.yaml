# Mixed. Buildings and fenced fields around a yard.
robot: [9, 6]
ground:
  rooms: {farmyard: [6, 4, 14, 10], farmhouse: [0, 4, 6, 9], barn: [5, 10, 13, 15], dairy: [14, 7, 19, 11.5],
          paddock: [[14, 0], [21, 1], [21, 7], [14, 7]], orchard: [[3, 0], [14, 0], [14, 4], [1, 4]], hen_house: [1, 10, 5, 14]}
  open: [farmyard, orchard]
  ways: [[9.5, 10, 2.8]]
  blocks: [[5, 2, 0.35], [8.5, 1.8, 0.35], [12, 2, 0.35], [11, 13.4, 13, 15]]
  doors: {farmhouse_door: [6, 6.5, open], paddock_gate: [14, 5.4, closed], dairy_door: [14, 8.6, open], coop_door: [5, 12, open]}
  surfaces: {kitchen_table: [0.6, 6.5, 90], hay_bale: [8, 14.4], churn_stand: [18.4, 9, 90], mounting_block: [18, 6.4],
             apple_crate: [6.8, 0.6], nesting_shelf: [1.6, 12, 90], trailer: [12.4, 9.4]}
  appliances: {milking_machine: [16, 10.9, "off"], water_trough: [20.3, 3, full], heat_lamp: [3.5, 13.4, "on"]}
items: {egg_basket: nesting_shelf, halter: mounting_block, shears: apple_crate, bucket: churn_stand,
        torch: kitchen_table, rope: hay_bale}
people: {user: farmyard, walter: barn, niamh: dairy, ezra: farmhouse}
aliases: {farmyard: [yard], hen_house: [chicken coop], torch: [flashlight], bucket: [pail]}
