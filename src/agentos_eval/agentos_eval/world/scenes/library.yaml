# Indoor. Book stacks, a reading room with a bay, and a locked archive.
robot: [9, 1.5]
ground:
  rooms: {entrance_hall: [6, 0, 12, 5], fiction_section: [0, 0, 6, 10], childrens_corner: [12, 0, 18, 5],
          reading_room: [[6, 5], [12, 5], [12, 11], [11, 13], [9, 14], [7, 13], [6, 11]],
          computer_room: [12, 5, 18, 9.5], archive: [12, 9.5, 17, 13]}
  open: [entrance_hall, fiction_section, childrens_corner]
  ways: [[9, 5, 2], [6, 8.6]]
  blocks: [[0, 2.4, 4, 2.9], [0, 4.9, 4, 5.4], [0, 7.3, 3.6, 7.8], [12, 0, 12.4, 2.4]]
  doors: {computer_room_door: [12, 7, open], archive_door: [15, 9.5, locked], side_door: [14.5, 5, closed]}
  surfaces: {issue_desk: [7.2, 0.6], returns_trolley: [1.5, 0.6], display_shelf: [1.5, 9.4], story_table: [16, 0.6],
             study_table: [9, 12.8], newspaper_rack: [6.6, 6.4, 90], scanning_desk: [17.4, 6.5, 90], map_chest: [13.5, 12.4]}
  appliances: {radiator: [11.4, 10, "on"], copier: [17.4, 8.8, "off"], book_drop: [17.4, 3.8, empty]}
items: {archive_key: issue_desk, atlas: study_table, dictionary: display_shelf, date_stamp: returns_trolley,
        puppet: story_table, manuscript: map_chest, reading_glasses: newspaper_rack}
keys: {archive_door: archive_key}
people: {user: entrance_hall, agnes: reading_room, kofi: computer_room, rosa: childrens_corner}
aliases: {childrens_corner: ["children's corner", "kids' area"], reading_glasses: [spectacles], issue_desk: [lending desk]}
