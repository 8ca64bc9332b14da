# Indoor. Public rooms below, and bedrooms off a landing above.
robot: [8, 2]
elevator: [8, 8]
ground:
  rooms: {lobby: [[5, 1.5], [6.5, 0], [9.5, 0], [11, 1.5], [11, 9], [5, 9]], restaurant: [11, 1.5, 17, 9],
          bar: [0, 1.5, 5, 5.5], luggage_room: [0, 5.5, 5, 9]}
  ways: [[11, 4.5, 2.4], [5, 3.5, 2]]
  blocks: [[14, 5.2, 0.3]]
  doors: {luggage_room_door: [5, 6.8, closed]}
  surfaces: {concierge_desk: [8, 0.6], buffet: [14, 8.4], window_table: [16.4, 3, 90], cocktail_counter: [0.6, 3.5, 90],
             baggage_rack: [0.6, 7.2, 90]}
  appliances: {ice_machine: [2.8, 2.1, full], toaster: [16.4, 8.4, "off"]}
first:
  rooms: {landing: [[2, 4], [14, 4], [14, 6.4], [9.5, 6.4], [9.5, 9], [6.5, 9], [6.5, 6.4], [2, 6.4]],
          bridal_suite: [2, 0, 8, 4], twin_room: [8, 0, 14, 4], laundry: [9.5, 6.4, 14, 10]}
  ways: [[11.2, 6.4]]
  blocks: [[2, 0, 4, 1.8], [12, 0, 14, 0.9]]
  doors: {suite_door: [6, 4, open], twin_room_door: [10, 4, open]}
  surfaces: {dressing_table: [6, 0.6], nightstand: [10, 0.6], ironing_board: [11.5, 9.4]}
  appliances: {tumble_dryer: [13.4, 8.5, "on"]}
items: {passport: concierge_desk, menu: window_table, corkscrew: cocktail_counter, hairdryer: dressing_table,
        pillow: ironing_board, phone_charger: nightstand}
people: {user: lobby, sofia: restaurant, henri: bar, mei: twin_room}
aliases: {restaurant: [dining room], tumble_dryer: [dryer], phone_charger: [charger], bridal_suite: [honeymoon suite]}
