# Indoor. Corridors ring a locked server room, so there are two ways to everywhere.
robot: [2.5, 5]
ground:
  rooms: {lobby: [0, 3, 5, 10], north_corridor: [5, 7.5, 13, 10], south_corridor: [5, 2, 13, 4.5],
          server_room: [5, 4.5, 13, 7.5], open_plan_area: [13, 0, 19, 10], boardroom: [2, 10, 9, 14],
          kitchenette: [9, 10, 14, 14], print_room: [14, 10, 19, 14]}
  open: [lobby, north_corridor, south_corridor, open_plan_area]
  ways: [[11, 10, 1.8]]
  blocks: [[16, 4.9, 19, 5.1]]
  doors: {server_room_door: [9, 4.5, locked], boardroom_door: [6.5, 10, closed], print_room_door: [15.5, 10, open]}
  surfaces: {reception_desk: [0.6, 6.5, 90], hot_desk: [18.4, 2.5, 90], standing_desk: [18.4, 7.5, 90],
             conference_table: [3.5, 13.4], breakfast_bar: [10.5, 13.4], stationery_shelf: [18.4, 12, 90],
             equipment_rack: [12.4, 6, 90], mail_table: [15, 0.6]}
  appliances: {coffee_machine: [13.4, 13.4, "on"], printer: [16, 13.4, "on"], shredder: [13.6, 0.6, empty]}
items: {access_card: reception_desk, laptop: hot_desk, stapler: stationery_shelf, headset: standing_desk,
        contract: conference_table, hard_drive: equipment_rack, teapot: breakfast_bar}
keys: {server_room_door: access_card}
people: {user: lobby, priya: open_plan_area, tom: kitchenette, ingrid: boardroom}
aliases: {boardroom: [meeting room], print_room: [copy room], printer: [photocopier], headset: [headphones]}
