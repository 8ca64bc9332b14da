# Indoor. One open floor, where tall shelves hide the aisles from each other.
robot: [2, 2]
ground:
  rooms: {checkout_area: [0, 0, 14, 4], produce_section: [0, 4, 5, 11], grocery_section: [5, 4, 14, 11],
          bakery: [14, 0, 19, 6], stockroom: [14, 6, 19, 14.5], cold_room: [9, 11, 14, 14.5]}
  open: [checkout_area, produce_section, grocery_section]
  ways: [[14, 2.5, 2.6]]
  blocks: [[5, 4.5, 5.6, 9], [8, 4.5, 8.6, 9], [11, 4.5, 11.6, 9]]
  doors: {stockroom_door: [14, 9.8, open], cold_room_door: [14, 12.8, closed], staff_door: [17, 6, open]}
  surfaces: {service_desk: [4.5, 0.6], packing_shelf: [9.5, 0.6], fruit_stand: [0.6, 6, 90], flower_stand: [2.5, 10.4],
             offers_table: [8.3, 10.4], bread_counter: [16, 0.6], pallet: [18.4, 11, 90], dairy_rack: [9.6, 12.8, 90]}
  appliances: {oven: [18.4, 3.5, "on"], freezer: [11.5, 10.4, "on"], recycling_bin: [18.4, 13.9, full]}
items: {price_gun: service_desk, barcode_scanner: packing_shelf, pineapple: fruit_stand,
        baguette: bread_counter, delivery_note: pallet, cheese: dairy_rack}
people: {user: checkout_area, marta: bakery, devon: stockroom, yusuf: produce_section}
aliases: {stockroom: [back room], cold_room: [chiller], barcode_scanner: [scanner], service_desk: [help desk]}
