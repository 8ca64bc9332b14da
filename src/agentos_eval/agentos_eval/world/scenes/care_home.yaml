# Mixed. Two wings around a garden.
robot: [9, 2]
ground:
  rooms: {day_room: [5, 0, 13, 5], dining_room: [0, 0, 5, 7], nurses_station: [13, 0, 18, 4], garden: [5, 5, 13, 12],
          conservatory: [[0, 7], [5, 7], [5, 13], [2, 13], [0, 11]], passage: [13, 4, 15.5, 13],
          bedroom: [15.5, 8.5, 20, 13], bathroom: [15.5, 4, 19.5, 8.5]}
  ways: [[5, 2.5, 2], [13, 2, 1.8], [14.3, 4, 1.6], [2.5, 7, 2], [5, 9.5], [13, 10.5]]
  blocks: [[9, 9, 0.7]]
  doors: {patio_door: [9, 5, open], bedroom_door: [15.5, 10.5, open], bathroom_door: [15.5, 6.3, closed]}
  surfaces: {card_table: [7, 0.6], piano_stool: [11, 0.6], sideboard: [0.6, 3, 90], medicine_trolley: [17.4, 2, 90],
             garden_seat: [9, 11.4], wicker_table: [3.3, 12.4], bedside_cabinet: [19.4, 10, 90], washstand: [18.9, 7, 90]}
  appliances: {tea_urn: [2.5, 0.6, "on"], electric_fire: [0.6, 9.2, "off"], laundry_basket: [18.9, 4.7, empty]}
items: {hearing_aid: bedside_cabinet, crossword: card_table, cardigan: garden_seat, photo_album: wicker_table,
        hairbrush: washstand, slippers: piano_stool}
people: {user: day_room, edith: conservatory, nurse_bello: nurses_station, arthur: garden}
aliases: {day_room: [sitting room], conservatory: [sun room], nurses_station: ["nurses' station"]}
